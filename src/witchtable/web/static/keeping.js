// @ts-check
// Saying whether the browser will keep this site's storage, and what would make it.

import { showSteps } from "./installing.js";
import { erasesStorage, isInstalled } from "./storage-risk.js";

// Held now, since a first visit's home page may have made way before the browser answers.
const [kept, notKept, refused, ask, erased, homeScreen] = [
  "kept",
  "not-kept",
  "refused",
  "ask-to-keep",
  "erased",
  "home-screen",
].map((id) => /** @type {HTMLElement} */ (document.getElementById(id)));

/** @param {boolean} isKept */
function show(isKept) {
  kept.hidden = !isKept;
  notKept.hidden = isKept;
  ask.hidden = isKept || !navigator.storage?.persist;
}

ask.addEventListener("click", async () => {
  const isKept = await (top ?? window).navigator.storage.persist().catch(() => false);
  show(isKept);
  refused.hidden = isKept;
});

if (erasesStorage()) {
  showSteps(erased);
  erased.hidden = false;
} else {
  homeScreen.hidden = isInstalled();
  Promise.resolve(navigator.storage?.persisted?.())
    .catch(() => false)
    .then((isKept) => show(Boolean(isKept)));
}
