// @ts-check
// A card's dialog: both of its meanings, our questions about it, and Redraw.

import { all } from "../elements.js";

const dialog = /** @type {HTMLDialogElement} */ (document.getElementById("card"));
const redrawButton = /** @type {HTMLElement} */ (document.getElementById("redraw"));
const ownWords = /** @type {HTMLElement} */ (document.getElementById("card-words"));

/** @param {DOMStringMap} from `words` are those in which a vision was foreseen, and `redraw` is an action. */
function showCard({ card, reversed, words = "", redraw = "" }) {
  for (const page of all("[data-code]", dialog)) page.hidden = page.dataset.code !== card;
  for (const tie of all("[data-dialog]", dialog)) {
    Object.assign(tie.dataset, { fill: JSON.stringify({ card }), reversed });
  }
  ownWords.textContent = words;
  redrawButton.hidden = !redraw;
  redrawButton.dataset.action = redraw;
  dialog.classList.toggle("reversed", reversed === "true");
  dialog.showModal();
}

// Before other handlers, so that it has closed when one of them opens another dialog.
document.addEventListener(
  "click",
  (event) => {
    const target = /** @type {HTMLElement} */ (event.target);
    const card = target.closest("button")?.dataset;
    if (target.matches("#card, #card [data-dialog], #redraw")) dialog.close();
    else if (card?.card) showCard(card);
  },
  { capture: true },
);
