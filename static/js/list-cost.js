// Keeps the minutes beside "The top N" in step with N.

const topN = document.querySelector("[name=top_n]");
const label = document.querySelector("[name=list_policy][value=top] + span");

topN.addEventListener("input", () => {
  if (!topN.validity.valid) return;
  const minutes = Math.max(Math.round((topN.valueAsNumber * topN.dataset.seconds) / 60), 1);
  label.textContent = label.textContent.replace(/about .*/, `about ${topN.value} phrases, ${minutes} min`);
});
