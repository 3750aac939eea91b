// Asking for a hint, offering its move at one tap, and putting it away again.

import { request, toast } from "../api.js";

let asked = 0;

/** @param {HTMLButtonElement} button @param {boolean} isWanted */
async function showHint(button, isWanted) {
  const advice = button.closest("[data-prompt]")?.querySelector("#advice");
  if (!advice) return;
  const mine = ++asked;
  button.ariaExpanded = String(isWanted);
  advice.textContent = isWanted ? "Thinking…" : "";
  if (!isWanted) return;
  try {
    const hint = await request("GET", `${document.body.dataset.api}/hint?seat=${button.dataset.hint}`);
    const take = Object.assign(document.createElement("button"), { type: "button", textContent: hint.advice.slice(0, -1) });
    take.dataset.action = JSON.stringify({ do: "move", move: hint.move, turn: Number(button.dataset.turn) });
    if (mine === asked) advice.replaceChildren(take, Object.assign(document.createElement("span"), { textContent: hint.reason }));
  } catch (error) {
    if (mine !== asked) return;
    // Someone who moved without waiting no longer wants to hear about it.
    if (button.isConnected) toast(error.message);
    showHint(button, false);
  }
}

/** @returns {string | undefined} The seat and turn that a hint is open for. */
export function openHint() {
  const button = document.querySelector("#ask-hint[aria-expanded=true]");
  return button ? `${button.dataset.hint} ${button.dataset.turn}` : undefined;
}

/** A new plan, vote or spell can change the advice. @param {string | undefined} wasOpen */
export function renewHint(wasOpen) {
  const button = document.getElementById("ask-hint");
  if (button && wasOpen === `${button.dataset.hint} ${button.dataset.turn}`) showHint(button, true);
}

document.addEventListener("click", ({ target, detail }) => target.id === "ask-hint" && detail < 2 && showHint(target, target.ariaExpanded !== "true"));
