// Talking to the JSON API, and telling the player when that fails.

import { recall, remember } from "./storage.js";

const { base, csrf } = document.documentElement.dataset;
const RETRY_MS = [500, 1500, 3000, 5000];
const TOAST_MS = 7000;
const LONGEST_QUIET_WAIT_SECONDS = 5;
const WAITING_TABLE = "waiting table";
// A proxy's refusals come without our words.
const PLAIN = { 413: "That is too large to send here.", 429: "Too many requests. Try again in a moment." };

export { base };

/** The server answered, and said no. */
export class Refusal extends Error {
  /** @param {string} message @param {number} status */
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

/** @param {number} ms @returns {Promise<void>} */
export const sleep = (ms) => new Promise((wake) => setTimeout(wake, ms));

/** `crypto.randomUUID` is missing on plain HTTP, which phones in the room use. @returns {string} */
export const newId = () => [...crypto.getRandomValues(new Uint32Array(4))].map((n) => n.toString(36)).join("");

/**
 * @param {string} method
 * @param {string} url
 * @param {object | Blob} [body]
 * @param {{retry?: boolean}} [options] Retry only what the server will not do twice.
 * @returns {Promise<any>}
 */
export async function request(method, url, body, { retry = false } = {}) {
  const isFile = body instanceof Blob;
  const headers = { "x-csrf-token": csrf, "content-type": isFile ? "application/octet-stream" : "application/json" };
  const sendOnce = () => fetch(url, { method, headers, body: isFile ? body : JSON.stringify(body) }).catch(() => null);
  // Nothing was done for a request that was over a limit, so a short wait need trouble nobody.
  const send = async () => {
    const first = await sendOnce();
    const wait = first?.status === 429 && !isFile && Number(first.headers.get("retry-after"));
    return wait && wait <= LONGEST_QUIET_WAIT_SECONDS ? sleep(wait * 1000).then(sendOnce) : first;
  };
  let response = await send();
  for (const pause of retry ? RETRY_MS : []) {
    if (response && response.status < 502) break;
    await sleep(pause);
    response = await send();
  }
  if (!response) throw new Error("The server cannot be reached. Try again in a moment.");
  const answer = await response.json().catch(() => ({}));
  const { ok, status } = response;
  if (response.headers.get("www-authenticate") === "Permit") askForPassphrase(isFile ? null : { url, body });
  if (!ok) throw new Refusal(answer.error ?? PLAIN[status] ?? `The server said no (${status}).`, status);
  return answer;
}

/** @typedef {{url: string, body: object}} Opening The request that opens a table. */

/** @param {Opening | null} table The one to open afterwards. @returns {never} */
function askForPassphrase(table) {
  remember(WAITING_TABLE, table && JSON.stringify(table));
  location.assign(`${base}/passphrase`);
  throw new Refusal("Opening a table here takes a passphrase.", 401);
}

/** @returns {Opening | null} What the player was opening when the passphrase was asked for. */
export function takeWaitingTable() {
  const table = JSON.parse(recall(WAITING_TABLE));
  remember(WAITING_TABLE, null);
  return table;
}

let lastAction = Promise.resolve();

/** Acts at this page's table. Actions go one at a time, so they arrive in order. @param {Record<string, any>} action @returns {Promise<any>} */
export function act(action) {
  const madeOnce = action.do === "move" || "turn" in action;
  const body = madeOnce ? { id: newId(), ...action } : action;
  const done = lastAction.then(() => request("POST", `${document.body.dataset.api}/actions`, body, { retry: madeOnce }));
  lastAction = done.catch(() => {});
  return done;
}

/** @param {string} message */
export function toast(message) {
  const note = Object.assign(document.createElement("p"), { textContent: message });
  note.addEventListener("click", () => note.remove());
  document.getElementById("toasts").replaceChildren(note);
  setTimeout(() => note.remove(), TOAST_MS);
}
