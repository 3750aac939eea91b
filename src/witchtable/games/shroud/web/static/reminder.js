// @ts-check
// Reminding a writer who has much that only this browser holds, and asking whether the file came.

import { toast } from "../api.js";
import { saveEverything } from "../saving.js";
import { erasesStorage } from "../storage-risk.js";
import { amountsOf, isDownloaded, settleDownload, unsavedWords } from "../unsaved.js";

const MANY_WORDS = 1000;
const reminder = /** @type {HTMLElement} */ (document.getElementById("reminder"));
/** Those of the stories that this page speaks for. @type {string[]} */
export const codes = JSON.parse(reminder.dataset.codes ?? "[]");
// A page that opens on unsaved writing follows a sitting that has ended.
let offered = erasesStorage();

/** @returns {"asking" | "offering" | "reminding" | ""} */
function stateNow() {
  const words = codes.reduce((sum, code) => sum + unsavedWords(code), 0);
  offered &&= words > 0;
  if (codes.some(isDownloaded)) return "asking";
  if (offered) return "offering";
  return words >= MANY_WORDS ? "reminding" : "";
}

function refresh() {
  const state = stateNow();
  if (reminder.dataset.state === state) return;
  const hadFocus = reminder.contains(document.activeElement);
  reminder.dataset.state = state;
  reminder.hidden = !state;
  for (const part of reminder.querySelectorAll("[data-when]")) {
    part.toggleAttribute("hidden", !part.matches(`[data-when~="${state}"]`));
  }
  if (hadFocus) reminder.focus({ preventScroll: true });
}

/** Where the browser erases its storage, any unsaved writing is too much. @param {boolean} wanted */
export function offerFile(wanted) {
  offered = wanted && erasesStorage();
  refresh();
}

/** @param {boolean} arrived The file held every story, and not only this page's. */
const settle = (arrived) => settleDownload([...amountsOf().keys()], arrived);

/** @type {Record<string, () => unknown>} */
const ACTIONS = {
  save: () =>
    saveEverything().then(
      (news) => news.length > 1 && toast(news.join(" ")),
      (error) => toast(error.message),
    ),
  later: () => offerFile(false),
  yes: () => settle(true),
  no: () => settle(false),
};

for (const button of reminder.querySelectorAll("button")) {
  button.addEventListener("click", ACTIONS[button.value]);
}
document.addEventListener("words counted", refresh);
addEventListener("storage", refresh); // from another tab
refresh();
