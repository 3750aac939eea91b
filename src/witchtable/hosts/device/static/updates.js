// Installing the service worker, and letting a newer release take over.

import { call } from "./calls.js";
import { RELEASE, ROOT } from "./release.js";
import { showWaiting } from "./waiting.js";

const WORKER = `${ROOT}service-worker.js`;
const LOOK_AGAIN_MS = 60 * 60_000;
const [REMINDERS, REMIND_MS] = [6, 500];
const OTHER_TABS = "A new release of Witchtable is ready. Close any other tabs of it, and try again.";
const NOT_YET = "A new release of Witchtable is about to take over. Try again in a moment.";

/** @type {ServiceWorkerRegistration | undefined} */
let registration;

/** @returns {Promise<never>} */
const reload = () => new Promise(() => location.reload());

/**
 * For a quiet moment: the start, or the way to the home page. It declines while another tab is open.
 * If it takes over, the page is reloaded before this settles.
 * @returns {Promise<boolean>} Whether a release has agreed to take over.
 */
export async function takeOverIfReady() {
  if (!registration?.waiting || !(await call(registration.waiting, "takeOver"))) return false;
  // A browser first waits for the old worker to fall idle, and the player should not wait long for that.
  // If a request wakes that worker as it stops, Chromium does not try again until something navigates.
  for (let reminders = 0; reminders < REMINDERS; reminders++) {
    await new Promise((wake) => setTimeout(wake, REMIND_MS));
    if (registration.waiting) navigateUnseen();
  }
  return true;
}

function navigateUnseen() {
  const src = `${ROOT}${RELEASE.static}/art/logo.svg`;
  const frame = Object.assign(document.createElement("iframe"), { hidden: true, src });
  frame.onload = () => frame.remove();
  document.body.append(frame);
}

/** For when this release can go no further. @returns {Promise<string>} What to tell the player, if the page is still here. */
export const takeOverNow = async () => ((await takeOverIfReady()) ? NOT_YET : OTHER_TABS);

/** @param {boolean} isAwaited @returns {Promise<boolean>} Whether a newer release is here, once any that the host has is fetched. */
export async function findNewer(isAwaited) {
  await registration.update().catch(() => {});
  const { installing } = registration;
  if (installing && isAwaited) showWaiting("Fetching a new release of Witchtable.");
  if (installing) await new Promise((resolve) => installing.addEventListener("statechange", resolve, { once: true }));
  return Boolean(registration.waiting);
}

/** Settles once this page's own release is serving it. */
export async function install() {
  const workers = navigator.serviceWorker;
  registration = await workers.getRegistration(ROOT);
  if (workers.controller?.scriptURL !== WORKER) {
    // A page from the host may be of another release: after a forced reload, or if one has just come out.
    if (registration?.active?.scriptURL === WORKER) await reload();
    await installFirst(workers);
    if (!(await call(workers.controller, "serves", import.meta.url))) await reload();
  }
  workers.addEventListener("controllerchange", reload);
  await takeOverIfReady();
  const look = () => registration.update().catch(() => {}); // being offline is no fault
  setInterval(look, LOOK_AGAIN_MS);
  addEventListener("online", look);
}

/** @param {ServiceWorkerContainer} workers */
async function installFirst(workers) {
  const inCharge = new Promise((resolve) => workers.addEventListener("controllerchange", resolve, { once: true }));
  registration = await workers.register(WORKER);
  const { installing } = registration;
  await new Promise((resolve, reject) => {
    inCharge.then(resolve);
    installing?.addEventListener("statechange", () => installing.state === "redundant" && reject(new TypeError("It was not installed.")));
  });
}
