// @ts-check
// Where the browser erases a tab's storage, leading a writer to install the app before any story.

import { showSteps } from "../installing.js";
import { recall, remember } from "../storage.js";
import { erasesStorage } from "../storage-risk.js";

// The browser erases this choice with the stories, so whoever has lost one is asked again.
const CHOSEN = "writes in a tab";
const BEGINS_A_STORY = `a[href$="/new/shroud"], [data-open*='"shroud"'], #new-story .starting button`;

function leadToInstall() {
  const template = /** @type {HTMLTemplateElement} */ (document.getElementById("install-first"));
  const dialog = /** @type {HTMLDialogElement} */ (template.content.querySelector("dialog"));
  const asking = new AbortController();
  /** @type {HTMLElement | undefined} */
  let tapped;
  showSteps(dialog);
  document.body.append(dialog);

  /** @param {Event} event */
  function stepIn(event) {
    const control = /** @type {Element} */ (event.target).closest(BEGINS_A_STORY);
    if (!control) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    tapped = /** @type {HTMLElement} */ (control);
    dialog.showModal();
  }

  addEventListener("click", stepIn, { capture: true, signal: asking.signal });
  dialog.addEventListener("close", () => {
    if (dialog.returnValue !== "here") return;
    remember(CHOSEN, "yes");
    asking.abort();
    tapped?.click();
  });
  if (document.getElementById("new-story")) dialog.showModal();
}

if (erasesStorage() && !recall(CHOSEN)) leadToInstall();
