// @ts-check
// Bringing back deleted words, and offering to when a paragraph has just been emptied.

import { act, request, toast } from "../api.js";
import { sendNow } from "./paragraph.js";

/** @typedef {import("./paragraph.js").Paragraph} Paragraph */

/** @param {Paragraph} paragraph */
async function bringBack(paragraph) {
  await sendNow();
  /** @type {{info: {deleted: {id: string, place: number}[]}}} */
  const { info } = await request("GET", `${document.body.dataset.api}?since=${2 ** 31}`);
  const item = info.deleted.find(({ place }) => place === paragraph.draft.place);
  if (item) await act({ do: "bring_back", item: item.id });
}

/** @param {Paragraph} paragraph */
export function offerBack(paragraph) {
  toast("The paragraph is deleted. It waits for 30 days under Manage, in the menu. ");
  const button = Object.assign(document.createElement("button"), {
    type: "button",
    className: "link",
    textContent: "Undo",
    onclick: () => bringBack(paragraph).catch((error) => toast(error.message)),
  });
  document.querySelector("#toasts p")?.append(button);
}

// Its place may be far from the screen, and so may the two versions that it can make.
document.addEventListener("acted", (event) => {
  if (/** @type {CustomEvent} */ (event).detail.action.do !== "bring_back") return;
  toast("It is back. If it has been written over since, both versions are shown.");
});
