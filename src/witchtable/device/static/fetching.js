// Having the service worker fetch the large parts of a release.

import { call } from "./calls.js";
import { RELEASE, urlOf } from "./release.js";

/** @typedef {"interpreter" | "app" | "bots"} Part */

const ASK_AGAIN_MS = 40;

/** @type {Map<Part, number>} The bytes still to come, of each part that has been wanted. */
const left = new Map();

/** @param {Part} part */
export const want = (part) => left.has(part) || left.set(part, RELEASE.sizes[part]);

/** @param {Part} part @returns {Promise<boolean>} */
export const isHere = async (part) => (await Promise.all(RELEASE.parts[part].map((path) => caches.match(urlOf(path))))).every(Boolean);

/**
 * It fails with the name of the browser's error as its message.
 * @param {Part} part @param {(done: number, total: number) => void} show Given the bytes of all that is wanted.
 */
export async function fetchPart(part, show) {
  for (let isNewTry = true; ; isNewTry = false) {
    left.set(part, await call(navigator.serviceWorker.controller, "fetch", RELEASE.parts[part], isNewTry));
    if (!left.get(part)) return;
    const total = [...left.keys()].reduce((sum, each) => sum + RELEASE.sizes[each], 0);
    show([...left.values()].reduce((done, bytes) => done - bytes, total), total);
    await new Promise((wake) => setTimeout(wake, ASK_AGAIN_MS));
  }
}
