// @ts-check
// A worker that is ended if it dies, crashes or stalls, so that nobody waits on it for ever.
// `alive.js` is the worker's side of this.

import { answering, call } from "./calls.js";
import { beforeFreezing } from "./hiding.js";

/** @typedef {Record<string, (...values: any[]) => unknown>} Functions */

const TICK_MS = 2_000;
/** Python has no pulse while it starts, which on a busy device can outlast any one answer. */
const TIMES_AS_LONG_TO_START = 6;

/** The worker ended before it had answered. It may have done what was asked. */
export class Stopped extends Error {}

export class WatchedWorker {
  #worker;
  #onStop;
  #timer;
  #stopped = false;
  #hasAnswered = false;
  /** How to fail each call that has yet to be answered. @type {Set<(error: Error) => void>} */
  #owed = new Set();
  /** Its own calls, which the page has yet to answer. */
  #awaited = 0;
  // These are counted in ticks and not by the clock, which runs on while a phone sleeps.
  #silentMs = 0;
  #idleMs = 0;

  /**
   * @param {string} file
   * @param {Functions} functions Those that it may call.
   * @param {number} patienceMs
   * @param {(stalled: boolean) => void} onStop Called before any caller hears of it.
   */
  constructor(file, functions, patienceMs, onStop) {
    this.#onStop = onStop;
    this.#worker = new Worker(new URL(file, import.meta.url), { type: "module" });
    const answer = answering({
      ...functions,
      // A browser may end a worker without a word, but it then frees the worker's lock.
      holding: (/** @type {string} */ lock) =>
        void navigator.locks.request(lock, () => this.stop()),
      working: () => {},
    });
    this.#worker.onmessage = async (event) => {
      this.#awaited++;
      await answer(event);
      this.#awaited--;
      this.#idleMs = 0;
    };
    beforeFreezing(() => this.#worker.terminate());
    this.#worker.onerror = () => this.stop();
    this.#timer = setInterval(() => this.#tick(patienceMs), TICK_MS);
  }

  /** @param {string} name @param {...unknown} values @returns {Promise<any>} */
  call(name, ...values) {
    return new Promise((resolve, reject) => {
      if (this.#stopped) return reject(new Stopped());
      this.#owed.add(reject);
      call(this.#worker, name, ...values)
        .then(resolve, reject)
        .finally(() => {
          this.#owed.delete(reject);
          this.#hasAnswered = true;
          this.#idleMs = 0;
        });
    });
  }

  stop(stalled = false) {
    if (this.#stopped) return;
    this.#stopped = true;
    clearInterval(this.#timer);
    this.#worker.terminate();
    this.#onStop(stalled);
    for (const fail of this.#owed) fail(new Stopped());
  }

  /** It has stalled if it has no pulse, or owes an answer and is doing nothing. @param {number} patienceMs */
  #tick(patienceMs) {
    if (!this.#silentMs)
      call(this.#worker, "pulse").then(
        () => (this.#silentMs = 0),
        () => this.stop(),
      );
    this.#silentMs += TICK_MS;
    this.#idleMs = this.#owed.size && !this.#awaited ? this.#idleMs + TICK_MS : 0;
    const allowedMs = patienceMs * (this.#hasAnswered ? 1 : TIMES_AS_LONG_TO_START);
    if (Math.max(this.#silentMs, this.#idleMs) > allowedMs) this.stop(true);
  }
}
