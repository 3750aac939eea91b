// @ts-check
// From an empty browser to a running app. Each part is fetched while the one before it starts.

import { Bots } from "./bots.js";
import { fetchPart } from "./fetching.js";
import { RELEASE } from "./release.js";
import { giveRoomBack } from "./spare.js";
import { clearTrouble, explain, storageTrouble } from "./trouble.js";
import { findNewer, install, takeOverNow } from "./updates.js";
import { showFailure, showWaiting, stopWaiting } from "./waiting.js";
import { App, Jobs } from "./workers.js";

const CUT_SHORT = "Witchtable could not be fetched whole. Check your connection, and try again.";
const NO_ROOM = "This device has no room for Witchtable. Free some space, and try again.";
const NOT_STORED =
  "This device could not store Witchtable, and may be full. Free some space, and try again.";
/** @type {import("./release.js").Part[]} */
const NEEDED = ["interpreter", "libraries", "app"];
const [TRIES_TO_STORE, PAUSE_MS, WARM_UP_AFTER_MS] = [4, 1_500, 3_000];
const RESTARTING = "Witchtable stopped, and is starting again.";
const NOT_RUNNING = "Witchtable is not running. Close some other tabs or apps, and try again.";
/** @type {Record<string, string>} */
const FAILURES = {
  TypeError: CUT_SHORT,
  AbortError: CUT_SHORT,
  NetworkError: CUT_SHORT,
  QuotaExceededError: NO_ROOM,
  UnknownError: NOT_STORED,
};

let [hasRun, tapped, isCopyShown, isLighting] = [false, false, false, false];

/** @param {string} words @returns {Promise<never>} Whatever waits for the app goes on waiting. */
const giveUp = (words) => new Promise(() => showFailure(words).then(() => location.reload()));
/** @param {string} cause The name of the browser's error. */
const notFetched = (cause) => giveUp(FAILURES[cause] ?? explain(cause));

/** @param {import("./release.js").Part[]} parts */
const sizeOf = (parts) => parts.reduce((sum, part) => sum + RELEASE.sizes[part], 0);

/** @param {import("./release.js").Part} part */
async function fetchOrGiveUp(part) {
  const place = NEEDED.indexOf(part);
  const [before, total] = [sizeOf(NEEDED.slice(0, place)), sizeOf(NEEDED)];
  /** @param {number} done */
  const show = (done) =>
    showWaiting(
      tapped ? "Your choice will open in a moment." : "Fetching the games, only this once.",
      before + done,
      total,
    );
  let failure = await fetchPart(part, show, NEEDED[place + 1]);
  // On a full disk Chromium may drop one of our files, and frees its room only a little later.
  for (
    let tries = 1;
    tries < TRIES_TO_STORE && [NO_ROOM, NOT_STORED].includes(FAILURES[failure]);
    tries++
  ) {
    await giveRoomBack();
    await new Promise((wake) => setTimeout(wake, PAUSE_MS));
    failure = await fetchPart(part, show);
  }
  // The host may have a newer release by now, and no longer this one's files.
  if (failure) await ((await findNewer(true)) ? giveUp(await takeOverNow()) : notFetched(failure));
}

/** Settles once this release's service worker is in charge. */
export const installed = Reflect.get(window, "canRunWitchtable")
  ? install().catch(({ name }) => notFetched(name))
  : new Promise(() => {});
const interpreter = installed.then(() => fetchOrGiveUp("interpreter"));
const libraries = interpreter.then(() => fetchOrGiveUp("libraries"));
const whole = libraries
  .then(() => fetchOrGiveUp("app"))
  .then(() => {
    isLighting = true;
    showLighting();
  });
const bots = new Bots(whole);
const sources = { libraries: () => libraries, app: () => whole, bots: () => bots.wait() };
const jobs = new Jobs(sources);

let isWarming = false;

/** Starts the second Python, but not at once, since that would slow the player's first move. */
export function warmUp() {
  if (!isWarming) setTimeout(() => jobs.warmUp(bots.here), WARM_UP_AFTER_MS);
  isWarming = true;
}

/** Someone who has their page is told of the wait only when they ask for something. */
function showLighting() {
  if (!isLighting) return;
  if (isCopyShown && !tapped) stopWaiting();
  else showWaiting("Lighting the candle…");
}

export function noteTap() {
  tapped = true;
  showLighting();
}

export function noteCopyShown() {
  [isCopyShown, tapped] = [true, false];
  showLighting();
}

function couldNotStart() {
  isLighting = false;
  const trouble = storageTrouble();
  clearTrouble();
  return giveUp(
    trouble || `Witchtable could not start. ${document.getElementById("needs")?.textContent}`,
  );
}

/**
 * @param {import("./watched.js").Functions} listeners
 * @param {() => void} offerWhatIsInHand For when the app has stopped again and again.
 */
export function start(listeners, offerWhatIsInHand) {
  return new App(
    interpreter,
    { ...sources, ...listeners, warmUp, think: (job, needsBots) => jobs.think(job, needsBots) },
    {
      restarting: () => hasRun && showWaiting(RESTARTING),
      started() {
        [hasRun, isLighting] = [true, false];
        clearTrouble();
        stopWaiting();
      },
      gaveUp() {
        if (!hasRun) return couldNotStart();
        offerWhatIsInHand();
        return showFailure(NOT_RUNNING);
      },
    },
  );
}

/** Whether there has been an app to ask. Until then, the notice says why not. */
export const hasStarted = () => hasRun;
