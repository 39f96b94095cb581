// A button with data-copy="id" copies that field's text.

for (const button of document.querySelectorAll("[data-copy]")) {
  const label = button.textContent;
  button.hidden = false;
  button.addEventListener("click", async () => {
    const field = document.getElementById(button.dataset.copy);
    field.select();
    try {
      await navigator.clipboard.writeText(field.value);
    } catch {
      document.execCommand("copy"); // the clipboard API needs HTTPS
    }
    button.textContent = "Copied";
    setTimeout(() => (button.textContent = label), 3000);
  });
}
