// Entering real dice and cards in one field, which keeps the focus and takes each as it is typed.

import { act, toast } from "../api.js";
import { beforeAnswering } from "../controls.js";

const form = document.getElementById("real-entry");
const field = document.getElementById("typed-chance");
/** The turn that has been answered: whatever is typed meanwhile waits for the next prompt. */
let answered = null;
let entered = false;

async function sendIfReady() {
  const { awaits, turn } = document.querySelector("[data-awaits]")?.dataset ?? {};
  const typed = field.value.trim();
  if (!awaits || turn === answered || !typed) return;
  const die = awaits === "die" && /^[1-6]/.test(typed) ? typed[0] : null;
  const threeDice = awaits === "card" && /^([1-6][ ,]*){3}$/.test(typed);
  if (!die && !threeDice && !entered) return;
  field.value = die ? field.value.trimStart().slice(1) : "";
  entered &&= Boolean(field.value.trim());
  answered = turn;
  try {
    for (const job of beforeAnswering) await job();
    await act({ do: "enter", turn: Number(turn), typed: die ?? typed });
  } catch (error) {
    answered = null;
    field.value = `${die ?? typed}${field.value}`;
    field.select();
    toast(error.message);
  }
}

/** @param {boolean} takeFocus */
export function refreshRealDice(takeFocus) {
  const hadFocus = document.activeElement === field;
  form.hidden = !document.querySelector("[data-awaits]");
  if (form.hidden) {
    field.value = "";
    entered = false;
    if (hadFocus) document.querySelector("#desk h2")?.focus();
  } else if (takeFocus) field.focus();
  sendIfReady();
}

field.addEventListener("input", sendIfReady);
form.addEventListener("submit", (event) => {
  event.preventDefault();
  entered = Boolean(field.value.trim());
  sendIfReady();
});
