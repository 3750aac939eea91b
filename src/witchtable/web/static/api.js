// Talking to the JSON API, and telling the player when that fails.

import { recall, remember } from "./storage.js";

const { base, csrf } = document.documentElement.dataset;
const RETRY_MS = [500, 1500, 3000, 5000];
const PATIENCE_MS = 30_000;
const ACTION_PATIENCE_MS = 10_000;
const SLOWEST_BYTES_PER_MS = 10;
const TOAST_MS = 7000;
const READING_MS_A_LETTER = 70;
const LONGEST_QUIET_WAIT_SECONDS = 5;
const WAITING_TABLE = "waiting table";
// A proxy's refusals come without our words.
const PLAIN = { 413: "That is too large to send here.", 429: "Too many requests. Try again in a moment." };

export { base };

/** On a device, an outer page holds this one and keeps the history. @param {string} path */
export const visit = (path) => (window.outerPage ?? location).assign(base + path);

/** A guest's page is at no address from which the browser could fetch it again. */
export const reload = () => (window.outerPage ?? location).reload();

/** The server answered, and said no. */
export class Refusal extends Error {
  /** @param {string} message @param {number} status */
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

/** @param {Error} error @returns {boolean} Whether asking again would get the same answer. */
export const isFinal = (error) => error instanceof Refusal && error.status < 500 && error.status !== 429;

/** @param {number} status A device that is full answers 507, and stays full. */
const mayPass = (status) => status >= 502 && status !== 507;

/** @param {number} ms @returns {Promise<void>} */
export const sleep = (ms) => new Promise((wake) => setTimeout(wake, ms));

/** `crypto.randomUUID` is missing on plain HTTP, which phones in the room use. @returns {string} */
export const newId = () => [...crypto.getRandomValues(new Uint32Array(4))].map((n) => n.toString(36)).join("");

/**
 * A connection can stall without ever failing, even in the middle of an answer.
 * @param {string} url @param {RequestInit} how @param {number} allowedMs
 * @returns {Promise<{ok: boolean, status: number, headers: Headers, answer: any}>}
 */
async function fetchWhole(url, how, allowedMs) {
  const response = await fetch(url, { ...how, signal: AbortSignal.timeout(allowedMs) });
  const { ok, status, headers } = response;
  const answer = await response.json().catch((error) => (error.name === "SyntaxError" ? {} : Promise.reject(error)));
  return { ok, status, headers, answer };
}

/**
 * @param {string} method
 * @param {string} url
 * @param {object | Blob} [body]
 * @param {{retry?: boolean, patienceMs?: number}} [options] Retry only what the server will not do twice.
 * @returns {Promise<any>}
 */
export async function request(method, url, body, { retry = false, patienceMs = PATIENCE_MS } = {}) {
  const isFile = body instanceof Blob;
  const headers = { "x-csrf-token": csrf, "content-type": isFile ? "application/octet-stream" : "application/json" };
  const payload = isFile ? body : JSON.stringify(body);
  const size = isFile ? body.size : new TextEncoder().encode(payload).length;
  const allowedMs = patienceMs + Math.ceil(size / SLOWEST_BYTES_PER_MS);
  const retrying = AbortSignal.timeout(patienceMs * 1.5);
  const sendOnce = () => fetchWhole(url, { method, headers, body: payload }, allowedMs).catch(() => null);
  // Nothing was done for a request that was over a limit, so a short wait need trouble nobody.
  const send = async () => {
    const first = await sendOnce();
    const wait = first?.status === 429 && !isFile && Number(first.headers.get("retry-after"));
    return wait && wait <= LONGEST_QUIET_WAIT_SECONDS ? sleep(wait * 1000).then(sendOnce) : first;
  };
  let response = await send();
  for (const pause of retry ? RETRY_MS : []) {
    if ((response && !mayPass(response.status)) || retrying.aborted) break;
    await sleep(pause);
    response = await send();
  }
  if (!response) throw new Error("The server cannot be reached. Try again in a moment.");
  const { ok, status, answer } = response;
  if (response.headers.get("www-authenticate") === "Permit") askForPassphrase(isFile ? null : { url, body });
  if (!ok) throw new Refusal(answer.error ?? PLAIN[status] ?? `The server said no (${status}).`, status);
  return answer;
}

/** @typedef {{url: string, body: object}} Opening The request that opens a table. */

/** @param {Opening | null} table The one to open afterwards. @returns {never} */
function askForPassphrase(table) {
  remember(WAITING_TABLE, table && JSON.stringify(table));
  visit("/passphrase");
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
  const madeOnce = ["move", "chat"].includes(action.do) || "turn" in action;
  const body = madeOnce ? { id: newId(), ...action } : action;
  const done = lastAction.then(() => request("POST", `${document.body.dataset.api}/actions`, body, { retry: madeOnce || ["sit", "start", "rematch"].includes(action.do), patienceMs: ACTION_PATIENCE_MS }));
  lastAction = done.then(() => void document.dispatchEvent(new CustomEvent("action saved", { detail: action })), () => {});
  return done;
}

/** @param {string} message */
export function toast(message) {
  const note = Object.assign(document.createElement("p"), { textContent: message });
  note.addEventListener("click", () => note.remove());
  document.getElementById("toasts").replaceChildren(note);
  setTimeout(() => note.remove(), Math.max(TOAST_MS, message.length * READING_MS_A_LETTER));
}
