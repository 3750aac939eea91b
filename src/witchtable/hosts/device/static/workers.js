// @ts-check
// The outer page's two workers. Either is started again if it stops.

import { Stopped, WatchedWorker } from "./watched.js";

/**
 * @typedef {object} Sources Each settles once that is on the device.
 * @property {() => Promise<unknown>} libraries
 * @property {() => Promise<unknown>} app
 * @property {() => Promise<unknown>} bots
 */
/**
 * @typedef {object} Signs
 * @property {() => void} restarting
 * @property {() => void} started
 * @property {() => Promise<void>} gaveUp Settles when the player asks for another try.
 */

// Each doubles at a stall, so that work which is only slow gets done in the end.
const patienceMs = { app: 30_000, job: 60_000 };
const MOST_STOPS = 3;
const SOUND_AFTER_MS = 60_000;

export class Jobs {
  #sources;
  /** A story starts it only for a long export. @type {WatchedWorker | null} */
  #worker = null;

  /** @param {Sources} sources */
  constructor(sources) {
    this.#sources = sources;
  }

  #started() {
    this.#worker ??= new WatchedWorker(
      "job-worker.js",
      this.#sources,
      patienceMs.job,
      (stalled) => {
        if (stalled) patienceMs.job *= 2;
        this.#worker = null;
      },
    );
    return this.#worker;
  }

  /** @param {Promise<unknown>} bots Settles once they are on the device. */
  async warmUp(bots) {
    await bots;
    await this.#call("importBots").catch(() => {}); // the first job tries again
  }

  /** @param {Uint8Array} job @param {boolean} needsBots @returns {Promise<Uint8Array>} */
  async think(job, needsBots) {
    this.#started();
    if (needsBots) await this.#sources.bots();
    return this.#call("work", job);
  }

  /** A job's own faults come back as its result, so any error is Python's end. @param {string} name @param {...unknown} values */
  #call(name, ...values) {
    const worker = this.#started();
    return worker.call(name, ...values).catch((error) => {
      worker.stop();
      throw error;
    });
  }
}

/** It fires `stopped` whenever its worker does. */
export class App extends EventTarget {
  #functions;
  #signs;
  #stops = 0;
  /** Null while the player has yet to ask for another try. @type {Promise<WatchedWorker | null>} */
  #worker;

  /** @param {Promise<unknown>} interpreter @param {import("./watched.js").Functions} functions @param {Signs} signs */
  constructor(interpreter, functions, signs) {
    super();
    this.#functions = functions;
    this.#signs = signs;
    this.#worker = interpreter.then(() => this.#start());
  }

  /** It waits for the app to start, and fails only with `Stopped`. @param {string} name @param {...unknown} values */
  async call(name, ...values) {
    const worker = await this.#worker;
    if (!worker) throw new Stopped();
    return worker.call(name, ...values).catch(() => {
      worker.stop(); // the app answers even for its own faults, so this is Python's end
      throw new Stopped();
    });
  }

  /** @returns {Promise<boolean>} Whether it is running, once that is known. */
  async isRunning() {
    return Boolean(await this.#worker);
  }

  /** It does nothing unless the app has been given up on. */
  tryAgain() {
    if (this.#stops < MOST_STOPS) return;
    this.#stops = 0;
    this.#restart();
  }

  #restart() {
    this.#signs.restarting();
    this.#worker = this.#start();
  }

  /** @returns {Promise<WatchedWorker | null>} */
  async #start() {
    let startedAt = Infinity;
    const worker = new WatchedWorker(
      "app-worker.js",
      this.#functions,
      patienceMs.app,
      (stalled) => {
        if (stalled) patienceMs.app *= 2;
        this.#stops = performance.now() - startedAt > SOUND_AFTER_MS ? 1 : this.#stops + 1;
        this.dispatchEvent(new Event("stopped"));
        if (this.#stops < MOST_STOPS) return this.#restart();
        this.#worker = Promise.resolve(null);
        this.#signs.gaveUp().then(() => this.tryAgain());
      },
    );
    try {
      await worker.call("start");
    } catch (error) {
      console.error(error);
      worker.stop();
      return this.#worker;
    }
    startedAt = performance.now();
    this.#signs.started();
    return worker;
  }
}
