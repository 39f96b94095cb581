// A verdict puts another phrase, or the Submit button, under the finger. The second half of a double tap,
// or of Enter pressed twice, is not meant for that.

const WITHIN_MS = 350;
const WITHIN_PIXELS = 40;

export function ignoreSecondPress(buttons) {
  let first = null;
  addEventListener(
    "click",
    (event) => {
      if (first && isSecond(first, event)) {
        event.preventDefault();
        event.stopPropagation();
      } else if (buttons.includes(event.target.closest("button"))) {
        first = event;
      }
    },
    true,
  );
  addEventListener("keydown", (event) => event.key === "Enter" && event.repeat && event.preventDefault());
}

function isSecond(first, event) {
  const bothByKey = first.detail === 0 && event.detail === 0;
  const distance = Math.hypot(event.screenX - first.screenX, event.screenY - first.screenY);
  return event.timeStamp - first.timeStamp < WITHIN_MS && (bothByKey || distance < WITHIN_PIXELS);
}
