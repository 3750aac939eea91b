// Going through an aftermath's questions one at a time. Nothing is sent before the last.

const panel = document.getElementById("prompt-panel");
/** The steps taken since the first, and the fields that they have set. Both outlast a redrawing. */
let walk = { turn: "", taken: [], values: {} };

/** @returns {HTMLElement | undefined} */
export const currentQuestion = () => [...panel.querySelectorAll("h2")].find((each) => !each.closest("[hidden]"));

export function showStep() {
  const holder = panel.querySelector("[data-steps]");
  if (holder?.dataset.steps !== walk.turn) walk = { turn: holder?.dataset.steps, taken: [], values: {} };
  if (!holder) return;
  const steps = [...holder.querySelectorAll("[data-step]")];
  const current = steps.find(({ id }) => id === walk.taken.at(-1)) ?? steps[0];
  for (const each of [...steps, ...holder.querySelectorAll("form")]) each.hidden = !each.contains(current);
  for (const field of current.closest("form")?.querySelectorAll("[type=hidden]") ?? []) field.value = walk.values[field.name] ?? field.value;
  document.getElementById("step-back").hidden = !walk.taken.length;
}

panel.addEventListener("click", (event) => {
  const button = event.target.closest("[data-go], [data-back]");
  // The second click of a double click would answer a question that nobody has read.
  if (event.detail > 1 && event.target.closest("[data-step] button")) return event.preventDefault();
  if (!button) return;
  const { go, sets } = button.dataset;
  if (go) walk.taken.push(go);
  else walk.taken.pop();
  if (sets) Object.assign(walk.values, Object.fromEntries([JSON.parse(sets)]));
  showStep();
  currentQuestion().focus({ preventScroll: true });
  document.dispatchEvent(new Event("stepped"));
});
