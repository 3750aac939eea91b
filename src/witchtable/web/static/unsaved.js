// @ts-check
// How much of each story only this browser has. It is counted in words of six bytes, which every
// script has: that is about one word of English, or two characters of Chinese or Thai.

import { keysLike, recall, remember } from "./storage.js";

/** @typedef {Map<string, number>} Amounts By each story's code. */

const UNSAVED = "words since a file ";
// A browser never says whether it saved a download, so only the writer can.
const DOWNLOADED = "words in a download ";
const BYTES_A_WORD = 6;
const ROUNDING = 0.01;

/** @param {string} key */
const read = (key) => Math.max(Number(recall(key)) || 0, 0);

/** @param {string} key @param {number} words */
function write(key, words) {
  remember(key, words > ROUNDING ? String(words) : null);
  document.dispatchEvent(new Event("words counted"));
}

/** @param {string} code */
export const unsavedWords = (code) => read(UNSAVED + code);

/** @param {string} code @returns {boolean} Whether a download may hold some of them. */
export const isDownloaded = (code) => read(DOWNLOADED + code) > 0;

/**
 * What a file will hold, if it is asked for now.
 * @param {string[]} [codes] By default, every story.
 * @returns {Amounts}
 */
export function amountsOf(codes = keysLike(UNSAVED).map((key) => key.slice(UNSAVED.length))) {
  return new Map(codes.map((code) => [code, unsavedWords(code)]));
}

/** A change with nothing typed counts as a byte. @param {string} code @param {string} written */
export function countChange(code, written) {
  write(UNSAVED + code, unsavedWords(code) + Math.max(new Blob([written]).size, 1) / BYTES_A_WORD);
}

/** They are in a file for certain. @param {Amounts} amounts */
export function markSaved(amounts) {
  for (const [code, words] of amounts) {
    for (const key of [DOWNLOADED + code, UNSAVED + code]) write(key, read(key) - words);
  }
}

/** They have been handed to the browser, which may refuse them. @param {Amounts} amounts */
export function markDownloaded(amounts) {
  for (const [code, words] of amounts) write(DOWNLOADED + code, words);
}

/** @param {string[]} codes @param {boolean} arrived What the writer says of the download. */
export function settleDownload(codes, arrived) {
  if (arrived) markSaved(new Map(codes.map((code) => [code, read(DOWNLOADED + code)])));
  for (const code of codes) write(DOWNLOADED + code, 0);
}
