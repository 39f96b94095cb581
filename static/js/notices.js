// A notice in the site's style. Its parts are texts and elements, so a person's words stay text.

export function element(tag, properties, ...parts) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...parts);
  return made;
}

/** The parts of a phrase in quotes, within an English sentence. An empty `lang` says that it is not known. */
export const quoted = (text, lang = "") => ["“", element("span", { lang }, text), "”"];

export const notice = (level, ...parts) => element("p", { className: `notice ${level}`, role: "alert" }, ...parts);
