// @ts-check
// Having the service worker fetch the large parts of a release.

import { call } from "./calls.js";
import { RELEASE } from "./release.js";

const ASK_AGAIN_MS = 40;
const NEARLY_DONE_BYTES = 300_000;

/**
 * @param {import("./release.js").Part} part
 * @param {(done: number) => void} show Given the bytes that have come, unless all were here already.
 * @param {import("./release.js").Part} [next] It is begun as this one ends, so that the line is never idle.
 * @returns {Promise<string>} The name of the browser's error, or nothing once the part is here.
 */
export async function fetchPart(part, show, next) {
  const worker = /** @type {ServiceWorker} */ (navigator.serviceWorker.controller);
  try {
    for (let isNewTry = true; ; isNewTry = false) {
      const left = await call(worker, "fetch", RELEASE.parts[part], isNewTry);
      if (!left) return "";
      if (next && left < NEARLY_DONE_BYTES) {
        call(worker, "fetch", RELEASE.parts[next], false).catch(() => {}); // its own turn will tell
      }
      show(RELEASE.sizes[part] - left);
      await new Promise((wake) => setTimeout(wake, ASK_AGAIN_MS));
    }
  } catch (error) {
    return /** @type {Error} */ (error).message;
  }
}
