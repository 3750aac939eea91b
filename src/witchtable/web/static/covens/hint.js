// Asking for a hint, and offering its move at one tap.

import { request, toast } from "../api.js";

/** @param {HTMLButtonElement} button */
async function showHint(button) {
  const advice = document.getElementById("advice");
  advice.textContent = "Thinking…";
  try {
    const hint = await request("GET", `${document.body.dataset.api}/hint?seat=${button.dataset.hint}`);
    const take = Object.assign(document.createElement("button"), { type: "button", textContent: hint.advice.slice(0, -1) });
    take.dataset.action = JSON.stringify({ do: "move", move: hint.move, turn: Number(button.dataset.turn) });
    advice.replaceChildren(take, Object.assign(document.createElement("span"), { textContent: hint.reason }));
  } catch (error) {
    advice.textContent = "";
    toast(error.message);
  }
}

document.addEventListener("click", ({ target }) => target.id === "ask-hint" && showHint(target));
