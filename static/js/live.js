// Keeps the element marked data-live up to date while the server marks it data-pending.

const EVERY_MS = 700;
const live = document.querySelector("[data-live]");

let timer;

export async function refresh() {
  if (!live) return;
  try {
    const response = await fetch(live.dataset.live);
    if (response.status < 500 && !update(await response.text())) return;
  } catch {
    // The server is away for a moment.
  }
  clearTimeout(timer);
  timer = setTimeout(refresh, EVERY_MS);
}

/** Replace only the children that changed, so that focus stays where it is. True while more is to come. */
function update(html) {
  const body = html.slice(html.indexOf("<body")); // this page's policy would refuse another page's embedded styles
  const fresh = new DOMParser().parseFromString(body, "text/html").querySelector("[data-live]");
  if (fresh?.children.length !== live.children.length) return location.assign(live.dataset.live);
  [...fresh.children].forEach((child, index) => {
    if (child.textContent !== live.children[index].textContent) live.children[index].replaceWith(child);
  });
  return "pending" in fresh.dataset;
}

if (live && "pending" in live.dataset) timer = setTimeout(refresh, EVERY_MS / 2);
