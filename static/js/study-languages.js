// Says at once when a ticked extractor cannot serve a ticked language. The server has the last word.
import { element } from "./notices.js";

const { defaults, byLanguage, unserved } = JSON.parse(document.getElementById("language-facts").textContent);
const advice = document.getElementById("language-advice");
const boxes = (name) => [...document.querySelectorAll(`input[name=${name}]`)];
const ticked = (name) => boxes(name).filter((box) => box.checked);
const nameOf = (box) => box.nextElementSibling.textContent.split(": ")[0];
const listed = (some) => new Intl.ListFormat("en-GB").format(some.map(nameOf));

function defaultModel() {
  const models = new Set(ticked("languages").map((box) => defaults[box.value] ?? byLanguage));
  return models.size > 1 ? byLanguage : [...models][0];
}

let lastDefault = defaultModel();

/** A new study that has only its languages' default goes on having that. */
function followLanguages() {
  const [model, chosen] = [defaultModel(), ticked("chosen")];
  const follows = "new" in advice.dataset && chosen.length === 1 && chosen[0].value === lastDefault;
  const isChange = model && model !== lastDefault;
  lastDefault = model ?? lastDefault;
  if (!follows || !isChange) return warn();
  for (const box of boxes("chosen")) box.checked = box.value === model;
  const told = `The extractor is now ${model}, the default for ${listed(ticked("languages"))}.`;
  advice.replaceChildren(element("p", { className: "notice" }, told));
}

function warn() {
  const warnings = ticked("chosen").flatMap((box) => {
    const lacking = ticked("languages").filter((language) => unserved[box.value]?.includes(language.value));
    const remedy = box.disabled
      ? "The study has verdicts, so its extractors stay. Begin a new study, or end the pilot."
      : `Choose ${defaultModel()} in its place.`;
    return lacking.length ? `${nameOf(box)} cannot rank ${listed(lacking)}. ${remedy}` : [];
  });
  advice.replaceChildren(...warnings.map((text) => element("p", { className: "notice warning" }, text)));
}

for (const box of boxes("languages")) box.addEventListener("change", followLanguages);
for (const box of boxes("chosen")) box.addEventListener("change", warn);
warn();
