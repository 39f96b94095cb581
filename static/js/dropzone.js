// Lets files be dropped on a .dropzone, and lists what is chosen.

for (const zone of document.querySelectorAll(".dropzone")) {
  const input = zone.querySelector("input[type=file]");
  const listChosen = () => {
    zone.querySelector("output").textContent = [...input.files].map((file) => file.name).join(", ");
  };
  input.addEventListener("change", listChosen);
  zone.addEventListener("dragover", () => zone.classList.add("dragging"));
  zone.addEventListener("dragleave", () => zone.classList.remove("dragging"));
  zone.addEventListener("drop", (event) => {
    zone.classList.remove("dragging");
    const all = new DataTransfer();
    for (const file of [...input.files, ...event.dataTransfer.files].slice(input.multiple ? 0 : -1)) all.items.add(file);
    input.files = all.files;
    listChosen();
  });
}

// A file that misses the zone must not replace the page.
for (const type of ["dragover", "drop"]) {
  addEventListener(type, (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
}
