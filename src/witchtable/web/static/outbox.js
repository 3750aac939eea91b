// @ts-check
// Paragraphs that have yet to reach their table. Each is kept in this browser until it has.
// A late or repeated save changes nothing, so any page may send any of them at any time.

import { act, base, isFinal, request, sleep } from "./api.js";
import { keysLike, recallJson, remember } from "./storage.js";

/**
 * @typedef {object} Save The `paragraph` action.
 * @property {string} id
 * @property {number} seat
 * @property {string} text
 * @property {number | null} place
 * @property {number | null} after
 * @property {number} [seen] The story's position when it was begun, so that it stays there if it is late.
 * @property {string} topic
 * @property {Record<string, number>} [version]
 * @property {Record<string, number | string>} [links]
 * @property {string} [cut]
 * @property {string[]} [was] In place of `version`, if an earlier release kept it.
 */
/** @typedef {Save & {begun: number}} Draft */

const PREFIX = "paragraph ";
const HERE = `${PREFIX}${location.pathname} `;
/** This page's own, which are sent even if the browser's storage is full. @type {Map<string, Draft>} */
const own = new Map();
let sending = Promise.resolve();

/** @param {string} prefix @returns {[string, Draft][]} Oldest first, which is their order in the story. */
function draftsLike(prefix) {
  const stored = keysLike(prefix).map((key) => /** @type {const} */ ([key, recallJson(key)]));
  const drafts = [...new Map([...stored, ...own])].filter(([, draft]) => draft);
  return drafts.sort(([, one], [, other]) => one.begun - other.begun);
}

/** @param {Draft} draft */
function actionOf({ id, seat, text, place, after, seen, topic, version, links, cut, was }) {
  return { do: "paragraph", id, seat, text, place, after, seen, topic, version, links, cut, was };
}

/** @param {string} key */
const codeIn = (key) => key.match(/\/t\/(\w+)/)?.[1] ?? "";

/** @param {Draft | null} draft @returns {[string, number]} The source and time of its last change. */
export const changeOf = (draft) =>
  Object.entries(draft?.version ?? {}).sort((a, b) => b[1] - a[1])[0] ?? ["", 0];

/** Two tabs that go on from one draft each have a key of their own. @param {Draft} draft */
const keyOf = (draft) => `${HERE}${draft.id} ${changeOf(draft)[0]}`.trim();

/** @param {Draft} draft @param {Draft} last @returns {boolean} Whether the browser has it, so that it outlasts this page. */
export function keepDraft(draft, last) {
  own.set(keyOf(draft), draft);
  const isKept = remember(keyOf(draft), JSON.stringify(draft));
  if (isKept && keyOf(last) !== keyOf(draft)) dropDraft(last);
  return isKept;
}

/** A later draft of that paragraph stays. @param {Draft} draft @param {string} key */
export function dropDraft(draft, key = keyOf(draft)) {
  if (own.get(key) === draft) own.delete(key);
  if (!own.has(key) && changeOf(recallJson(key))[1] <= changeOf(draft)[1]) remember(key, null);
}

/** @returns {Draft[]} */
export const draftsHere = () => draftsLike(HERE).map(([, draft]) => draft);

/** @returns {{code: string, action: Record<string, any>}[]} */
export const unsent = () =>
  draftsLike(PREFIX).map(([key, draft]) => ({ code: codeIn(key), action: actionOf(draft) }));

/** @param {Draft} draft @param {{place?: number, error?: unknown}} answer */
const tell = (draft, answer) =>
  document.dispatchEvent(new CustomEvent("draft answered", { detail: { draft, ...answer } }));

/** @param {string} key @param {Draft} draft */
async function send(key, draft) {
  const [action, url] = [actionOf(draft), `${base}/api/tables/${codeIn(key)}/actions`];
  try {
    const { place } = await (key.startsWith(HERE) ? act(action) : request("POST", url, action));
    dropDraft(draft, key);
    tell(draft, { place });
  } catch (error) {
    if (!isFinal(/** @type {Error} */ (error))) throw error;
    tell(draft, { error });
  }
}

/**
 * A move that waits for this goes ahead of any paragraph that is begun later.
 * @param {() => [string, Draft][]} due
 * @returns {Promise<void>} Rejects if the table cannot be reached.
 */
function sendInTurn(due) {
  const begun = new Map(due());
  const done = sending.then(async () => {
    try {
      for (const [key, draft] of due()) if (begun.has(key)) await send(key, own.get(key) ?? draft);
    } catch (error) {
      for (const [, draft] of due()) tell(draft, { error });
      throw error;
    }
  });
  sending = done.catch(() => {}).then(() => sleep(0));
  return done;
}

/** Sends what was written on this page. One that is refused holds up no other. */
export const sendOwn = () => sendInTurn(() => draftsLike(HERE).filter(([key]) => own.has(key)));

/** Sends what was written in any story. `unsent` then lists whatever could not be. */
export async function sendUnsent() {
  for (const code of new Set(unsent().map((each) => each.code))) {
    const due = () => draftsLike(PREFIX).filter(([key]) => codeIn(key) === code);
    await sendInTurn(due).catch(() => {});
  }
}
