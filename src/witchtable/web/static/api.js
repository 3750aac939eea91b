// Talking to the JSON API, and telling the player when that fails.

const { base, csrf } = document.documentElement.dataset;
const RETRY_MS = [500, 1500, 3000, 5000];
const TOAST_MS = 7000;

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
  const send = () => fetch(url, { method, headers, body: isFile ? body : JSON.stringify(body) }).catch(() => null);
  let response = await send();
  for (const pause of retry ? RETRY_MS : []) {
    if (response && response.status < 502) break;
    await sleep(pause);
    response = await send();
  }
  if (!response) throw new Error("The server cannot be reached. Try again in a moment.");
  const answer = await response.json().catch(() => ({}));
  if (!response.ok) throw new Refusal(answer.error ?? `The server said no (${response.status}).`, response.status);
  return answer;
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
