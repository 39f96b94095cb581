// Choosing a phrase picks it out in every list, and wherever the text has it.

for (const link of document.querySelectorAll("[data-phrase] a")) {
  link.addEventListener("click", (event) => {
    event.preventDefault();
    const number = link.parentElement.dataset.phrase;
    for (const part of document.querySelectorAll("[data-phrase], [data-phrases]")) {
      part.classList.toggle("chosen", (part.dataset.phrase ?? part.dataset.phrases).split(" ").includes(number));
    }
    document.querySelector("mark.chosen")?.scrollIntoView({ block: "nearest" });
  });
}
