// The prompt panel's own behaviour: its trays and the roll form. It looks rules up, and knows none.

import { giveBack } from "../drafts.js";
import { fill } from "../forms.js";
import { sendCorrections } from "./corrections.js";
import { showInvitation } from "./invitations.js";
import "./making.js";
import { currentQuestion, showStep } from "./steps.js";

const panel = document.getElementById("prompt-panel");
let openTray = null;
let wagering = false;
/** The ids of the roll's ticked boxes. They outlast the form, which leaves the page while a partner moves. @type {string[]} */
let ticks = [];

/** @returns {HTMLInputElement[]} */
const rollBoxes = () => [...panel.querySelectorAll("#roll :is([type=radio], [type=checkbox])")];

function showTrays() {
  for (const opener of panel.querySelectorAll("[aria-controls^=tray-]")) {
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
  for (const opener of form.querySelectorAll("[data-wagers]")) {
    opener.ariaExpanded = String(wagering);
    opener.nextElementSibling.hidden = !wagering;
  }
}

export function refreshPromptPanel() {
  for (const box of rollBoxes()) if (ticks.includes(box.id)) box.checked = true;
  showTrays();
  showOdds();
  showStep();
  showInvitation();
  sendCorrections();
}

panel.addEventListener("change", ({ target }) => {
  if (!target.closest("#roll")) return;
  showOdds();
  ticks = rollBoxes().filter(({ checked }) => checked).map(({ id }) => id);
});

panel.addEventListener("click", ({ target }) => {
  if (target.matches("[data-wagers]")) {
    wagering = !wagering;
    showOdds();
    if (wagering) target.parentElement.scrollIntoView({ block: "nearest" });
  }
  const tray = target.closest("[aria-controls^=tray-]")?.getAttribute("aria-controls");
  if (!tray) return;
  openTray = tray === openTray ? null : tray;
  showTrays();
  if (!openTray) return;
  // On a phone, focusing a field would cover the tray with the keyboard.
  if (tray === "tray-ask" || matchMedia("(hover: hover)").matches) document.getElementById(tray).querySelector("input, button").focus({ preventScroll: true });
  document.getElementById(tray).scrollIntoView({ block: "nearest" });
});

// Enter in "what does the witch want?" must not roll before the boxes are ticked.
panel.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.target.matches("#roll input, .veil input")) event.preventDefault();
  if (event.key === "Escape" && openTray) closeTray(panel.querySelector(`[aria-controls=${openTray}]`));
});

document.addEventListener("acted", ({ detail: { control, action } }) => {
  if ("turn" in action) closeTray(currentQuestion());
  if (control.dataset.givesBack) giveBack(...JSON.parse(control.dataset.givesBack));
  if (control.id !== "roll") return;
  ticks = [];
  wagering = false;
  for (const box of rollBoxes()) box.checked = box.defaultChecked;
  showOdds();
});
