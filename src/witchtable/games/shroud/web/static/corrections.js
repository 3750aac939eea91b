// Correcting a number by hand. Each tap is one step from the number that the tap before it left.

import { act, toast } from "../api.js";
import { beforeAnswering } from "../controls.js";

/** The ids of the buttons that were tapped, and have yet to be heeded. @type {string[]} */
const taps = [];
/** The turn that has been answered: further taps wait for the next to be drawn. */
let answered = null;

/** Call it after each update. */
export async function sendCorrections() {
  if (!taps.length) return;
  const button = document.getElementById(taps[0]);
  const action = button && JSON.parse(button.dataset.correction);
  if (action?.turn === answered) return;
  taps.shift();
  if (!button || button.disabled) return sendCorrections();
  answered = action.turn;
  try {
    for (const job of beforeAnswering) await job();
    await act(action);
  } catch (error) {
    taps.length = 0;
    answered = null;
    toast(error.message);
  }
}

document.addEventListener("click", ({ target }) => {
  if (!target.matches("[data-correction]")) return;
  taps.push(target.id);
  sendCorrections();
});
