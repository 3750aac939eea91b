// The desk's own behaviour: its trays, the roll form, and making a witch. It looks rules up, and knows none.

import { setDraft } from "../drafts.js";
import { fill } from "../forms.js";

const desk = document.getElementById("desk");
let openTray = null;

function showTrays() {
  for (const opener of desk.querySelectorAll("[aria-controls^=tray-]")) {
    const tray = document.getElementById(opener.getAttribute("aria-controls"));
    tray.hidden = tray.id !== openTray;
    opener.ariaExpanded = String(!tray.hidden);
  }
}

/** The focus must not be left in a tray that is about to be hidden. @param {HTMLElement | null} focusNext */
function closeTray(focusNext) {
  if (document.activeElement.closest(".tray")) focusNext?.focus({ preventScroll: true });
  openTray = null;
  showTrays();
}

/** Offers only the Fuel that a legal roll could spend, and shows the odds for the bonus that results. */
function showOdds() {
  const form = document.getElementById("roll");
  if (!form) return;
  const { drive, skill, specialty } = fill(form, {}).move;
  const setups = JSON.parse(form.dataset.setups).filter((each) => each.drive === drive && each.skill === skill && each.specialty === specialty);
  const amounts = [...form.querySelectorAll("[name='move.fuel']")];
  for (const amount of amounts) amount.disabled = !setups.some(({ fuel }) => fuel === Number(amount.value));
  if (amounts.some((amount) => amount.checked && amount.disabled)) amounts.findLast((amount) => !amount.disabled).checked = true;
  const { bonus } = setups.find(({ fuel }) => fuel === fill(form, {}).move.fuel);
  for (const table of form.querySelectorAll("[data-bonus]")) table.hidden = Number(table.dataset.bonus) !== bonus;
}

/** Each starting value goes to one pool, so taking one hands the old value over. @param {HTMLInputElement} picked */
function tradeValues(picked) {
  const all = [...desk.querySelectorAll(".spread-pools input")];
  const rival = all.find((each) => each.checked && each !== picked && each.value === picked.value);
  const spare = all.find((each) => each.name === rival?.name && !all.some((other) => other.checked && other.value === each.value));
  if (spare) spare.checked = true;
}

/** @param {HTMLElement} chip One with no word rolls among the others. */
function pickWord(chip) {
  const words = [...chip.parentElement.children].map((each) => each.dataset.word).filter(Boolean);
  setDraft(chip.closest(".trait").querySelector("input"), chip.dataset.word || words[Math.floor(Math.random() * words.length)]);
}

export function refreshDesk() {
  showTrays();
  showOdds();
}

desk.addEventListener("change", ({ target }) => (target.closest(".spread-pools") ? tradeValues(target) : showOdds()));

desk.addEventListener("click", ({ target }) => {
  const chip = target.closest("[data-word]");
  if (chip) pickWord(chip);
  const tray = target.closest("[aria-controls^=tray-]")?.getAttribute("aria-controls");
  if (!tray) return;
  openTray = tray === openTray ? null : tray;
  showTrays();
  if (!openTray) return;
  // On a phone, focusing a field would cover the tray with the keyboard.
  if (tray === "tray-ask" || matchMedia("(hover: hover)").matches) document.getElementById(tray).querySelector("input, button").focus({ preventScroll: true });
  desk.scrollIntoView({ block: "nearest" });
});

// Enter in "what does the witch want?" must not roll before the boxes are ticked.
desk.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.target.matches("#roll input, .firing input")) event.preventDefault();
  if (event.key === "Escape" && openTray) closeTray(desk.querySelector(`[aria-controls=${openTray}]`));
});

document.addEventListener("acted", ({ detail: { action } }) => {
  if ("turn" in action) closeTray(desk.querySelector("h2"));
});
