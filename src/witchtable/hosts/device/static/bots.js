// @ts-check
// The last part of a release, which is fetched while the app starts. The player hears of it only
// if something is waiting for it.

import { fetchPart } from "./fetching.js";
import { RELEASE } from "./release.js";
import { findNewer, takeOverNow } from "./updates.js";
import { showFailure, showWaiting, stopWaiting } from "./waiting.js";

const FETCHING = "Fetching the cunning bots, only this once.";
const WAITS = "Whatever needs them waits, and Witchtable keeps trying.";
const CUT_SHORT = `The cunning bots, which also give hints and reviews, cannot be fetched just now. ${WAITS}`;
const NO_ROOM = `This device has no room for the cunning bots, which also give hints and reviews. ${WAITS}`;
const [FIRST_PAUSE_MS, LONGEST_PAUSE_MS] = [5_000, 600_000];

export class Bots {
  #areHere = false;
  #awaited = false;
  #tryAgain = () => {};

  /** @param {Promise<unknown>} after The parts before them. */
  constructor(after) {
    /** Settles once they are on the device. */
    this.here = after.then(() => this.#fetch());
    addEventListener("online", () => this.#tryAgain());
  }

  /** For whatever cannot go on without them. */
  wait() {
    this.#awaited = true;
    if (!this.#areHere) showWaiting(FETCHING);
    this.#tryAgain();
    return this.here;
  }

  async #fetch() {
    /** @param {number} done */
    const show = (done) => this.#awaited && showWaiting(FETCHING, done, RELEASE.sizes.bots);
    for (let pauseMs = FIRST_PAUSE_MS; ; pauseMs = Math.min(pauseMs * 2, LONGEST_PAUSE_MS)) {
      const asked = new Promise((wake) => (this.#tryAgain = () => wake(null)));
      const failure = await fetchPart("bots", show);
      this.#areHere = !failure;
      if (!failure) return void (this.#awaited && stopWaiting());
      // The host may have a newer release by now, and no longer this one's files.
      const newer = await findNewer(this.#awaited);
      if (this.#awaited) {
        const words = newer
          ? await takeOverNow()
          : failure === "QuotaExceededError"
            ? NO_ROOM
            : CUT_SHORT;
        showFailure(words).then(() => this.#tryAgain());
      }
      await Promise.race([asked, new Promise((wake) => setTimeout(wake, pauseMs))]);
    }
  }
}
