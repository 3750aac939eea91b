// @ts-check
// A worker's side of `watched.js`: it answers the page, and holds a lock for as long as it lives.

import { answering, call } from "./calls.js";

/** @type {Set<Promise<unknown>>} */
const inHand = new Set();

/** @param {import("./watched.js").Functions} functions Those that the page may call. */
export function serve(functions) {
  self.onmessage = answering({
    ...functions,
    pulse: async () => void (await Promise.allSettled(inHand)),
  });
  const lock = crypto.randomUUID();
  navigator.locks.request(lock, () => new Promise(() => call(self, "holding", lock)));
}

/**
 * For work that a browser may leave hanging. The worker has no pulse until it is over.
 * @template T @param {Promise<T>} work @returns {Promise<T>}
 */
export function watched(work) {
  inHand.add(work);
  return work.finally(() => {
    inHand.delete(work);
    call(self, "working");
  });
}
