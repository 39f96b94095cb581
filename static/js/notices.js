// A notice in the site's style. Its parts are texts and elements, so a person's words stay text.

export function element(tag, properties, ...parts) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...parts);
  return made;
}

export const notice = (level, ...parts) => element("p", { className: `notice ${level}`, role: "alert" }, ...parts);
