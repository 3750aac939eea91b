// @ts-check
// On a device, a story's page counts what is in no file yet, offers a file when a scene or a
// sitting ends, and keeps the player's folder up to date.

import { erasesStorage } from "../storage-risk.js";
import { countChange, unsavedWords } from "../unsaved.js";
import { keepInFolder } from "./folder.js";
import { whenAnswered, withFolder } from "./folder-notice.js";
import { codes, offerFile } from "./reminder.js";

// Writing out a long story holds up its moves, so it waits for a pause.
const PAUSE_MS = 20_000;
// A page cannot ask anything as it is closed, so a sitting is taken to end before that.
const END_OF_SITTING_MS = 3 * 60_000;
const TYPED = ["text", "name", "about", "want", "question"];
const [code] = codes;
let changes = unsavedWords(code) ? 1 : 0; // an earlier page may have left some
let changesCopied = 0;
/** The text of each paragraph that could not be saved, by its id. @type {Map<string, string>} */
const unsaved = new Map();
let pause = 0;
let sitting = 0;

/** What is left of a text without the start and end that it had before. @param {string} text @param {string} was */
function newPart(text, was) {
  const most = Math.min(text.length, was.length);
  let [start, end] = [0, 0];
  while (start < most && text[start] === was[start]) start += 1;
  while (start + end < most && text.at(-1 - end) === was.at(-1 - end)) end += 1;
  return text.slice(start, text.length - end);
}

/** @param {Record<string, any>} action @returns {string} */
function writtenIn({ was, move = {} }) {
  return TYPED.map((key) => newPart(move[key] ?? "", was?.[key] ?? "")).join("");
}

/** With nothing to copy, it still finds out whether it could. */
function copyToFolder() {
  clearTimeout(pause);
  return withFolder(async (folder) => {
    const copying = changes;
    if (copying === changesCopied) return;
    await keepInFolder(folder, code);
    changesCopied = copying;
  });
}

function noteChange() {
  changes += 1;
  clearTimeout(pause);
  pause = setTimeout(copyToFolder, PAUSE_MS);
}

function endSitting() {
  offerFile(!document.getElementById("coach")?.offsetHeight); // a lesson has its own next step
}

function endScene() {
  endSitting();
  // The page moves up, or the offer would cover the next choice.
  if (erasesStorage()) document.dispatchEvent(new Event("notice shown"));
}

function goOn() {
  offerFile(false);
  clearTimeout(sitting);
  sitting = setTimeout(endSitting, END_OF_SITTING_MS);
}

document.addEventListener("action saved", (event) => {
  const action = /** @type {CustomEvent} */ (event).detail;
  noteChange();
  if (action.do === "paragraph") return; // it may be saved long after it was typed
  countChange(code, writtenIn(action));
  if (action.move?.do === "end_scene") endScene();
  else if (action.move?.closed) endSitting();
  else goOn();
});
// A file holds unsent words too, so they count from the moment that they are typed.
document.addEventListener("paragraph typed", (event) => {
  const { text, was } = /** @type {CustomEvent} */ (event).detail;
  countChange(code, newPart(text, was));
  goOn();
});
// A full device saves nothing, but the folder may still have room. A mere retry changes nothing.
document.addEventListener("draft answered", (event) => {
  const { draft, error } = /** @type {CustomEvent} */ (event).detail;
  if (!error || unsaved.get(draft.id) === draft.text) return;
  unsaved.set(draft.id, draft.text);
  noteChange();
});
document.addEventListener("input", goOn);
document.addEventListener("visibilitychange", () => {
  if (document.hidden) endSitting();
  copyToFolder();
});
whenAnswered(copyToFolder);
copyToFolder();
