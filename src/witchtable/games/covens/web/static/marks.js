// A seat's private marks on the towns. They stay in this browser, and last until the next Census.

import { keysLike, recall, remember } from "../storage.js";

const FORMAT = 1;
const PREFIX = `marks ${location.pathname} `;
const dialog = document.getElementById("notes");
const boxes = [...(dialog?.querySelectorAll("[name=mark]") ?? [])];
/** The town that the dialog is about. */
let town = "";

/** @returns {{marker?: string, round?: string}} The seat that is looking, and the round. */
const looking = () => document.querySelector(".moves")?.dataset ?? {};

/** @returns {Record<string, string[]>} By town. */
function marks() {
  const { marker, round } = looking();
  const kept = marker && JSON.parse(recall(PREFIX + marker));
  return kept?.format === FORMAT && kept.round === Number(round) ? kept.towns : {};
}

/** Call it whenever the board has been redrawn. */
export function showMarks() {
  for (const old of document.querySelectorAll(".mark")) old.remove();
  for (const [seat, names] of Object.entries(marks())) {
    for (const box of boxes.filter(({ value }) => names.includes(value))) {
      const tag = Object.assign(document.createElement("span"), { className: "mark", textContent: box.labels[0].textContent });
      document.querySelector(`.town-${seat} .tags`).append(tag);
    }
  }
  if (!looking().round) dialog?.close();
}

export function forgetMarks() {
  for (const key of keysLike(PREFIX)) remember(key, null);
}

/** For a device that changes hands. */
export function putNotesAway() {
  dialog?.close();
  document.getElementById("notes-story")?.replaceChildren();
  for (const box of boxes) box.checked = false;
  showMarks();
}

/** @param {HTMLElement} seat */
function open(seat) {
  town = seat.dataset.spot;
  document.getElementById("notes-title").textContent = `Town ${town} this round`;
  document.getElementById("notes-story").textContent = seat.querySelector(".remembered").getAttribute("aria-label");
  dialog.querySelector("fieldset").hidden = !looking().marker;
  for (const box of boxes) box.checked = marks()[town]?.includes(box.value) ?? false;
  dialog.showModal();
}

if (dialog) {
  document.addEventListener("click", ({ target }) => target.matches(".open-notes") && open(target.closest(".town")));
  dialog.addEventListener("change", () => {
    const { marker, round } = looking();
    const towns = { ...marks(), [town]: boxes.filter(({ checked }) => checked).map(({ value }) => value) };
    remember(PREFIX + marker, JSON.stringify({ format: FORMAT, round: Number(round), towns }));
    showMarks();
  });
  addEventListener("storage", showMarks);
  showMarks();
}
