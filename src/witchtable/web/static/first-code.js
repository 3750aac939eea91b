// @ts-check
// Offering a writer their recovery code with each story that they open, until they say they have it.

import { base, request } from "./api.js";
import { recall, remember } from "./storage.js";

const KEPT = "recovery code kept";
// A browser that has lost only its cookie is a new person, and this changes with the cookie.
const person = (document.documentElement.dataset.csrf ?? "").slice(0, 8);

const dialog = /** @type {HTMLDialogElement} */ (document.getElementById("first-code"));
const offer = /** @type {HTMLElement} */ (document.getElementById("first-code-offer"));
const field = /** @type {HTMLInputElement} */ (document.getElementById("first-code-text"));
const address = /** @type {HTMLElement} */ (document.getElementById("first-code-address"));

/** @param {{code: string | null}} answer There is none for someone who has another way back. */
function show({ code }) {
  if (!code) return;
  field.value = code;
  address.textContent = `${location.host}${base}/pair`;
  offer.hidden = false;
  document.dispatchEvent(new Event("notice shown"));
}

offer.querySelector("button")?.addEventListener("click", () => dialog.showModal());
dialog.addEventListener("close", () => {
  offer.hidden = true;
  if (dialog.returnValue === "kept") remember(KEPT, person);
});

// A failure costs nothing, since the next page asks again.
if (recall(KEPT) !== person) request("POST", `${base}/api/devices/first-code`).then(show, () => {});
