// Lets a judge order and thin out their keywords before copying them. The page's history entry keeps the result.

const list = document.getElementById("keywords");
const entries = () => [...list.children];
const tick = (entry) => entry.querySelector("input");

function write() {
  const kept = entries().filter((entry) => tick(entry).checked);
  const joined = (form, separator) => kept.map((entry) => entry.dataset[form]).join(separator);
  document.getElementById("accepted").value = joined("text", "; ");
  document.getElementById("as-latex").value = `\\keywords{${joined("latex", ", ")}}`;
  history.replaceState({ keywords: entries().map((entry) => [entry.dataset.text, tick(entry).checked]) }, "");
  fitBoxes();
}

function fitBoxes() {
  for (const box of document.querySelectorAll("textarea.whole")) {
    box.style.height = "0";
    box.style.height = `${box.scrollHeight + 2}px`;
  }
}

function move({ target }) {
  if (!target.dataset.move) return;
  const entry = target.closest("li");
  // Its neighbour is moved, so that the button keeps the focus.
  if (target.dataset.move === "1" && entry.nextElementSibling) entry.before(entry.nextElementSibling);
  if (target.dataset.move === "-1" && entry.previousElementSibling) entry.after(entry.previousElementSibling);
  write();
}

if (list) {
  for (const [text, checked] of history.state?.keywords ?? []) {
    const entry = entries().find((each) => each.dataset.text === text);
    if (entry) tick(list.appendChild(entry)).checked = checked;
  }
  for (const part of document.querySelectorAll("[data-scripted]")) part.hidden = false;
  list.addEventListener("click", move);
  list.addEventListener("change", write);
  addEventListener("resize", fitBoxes);
  write();
}
