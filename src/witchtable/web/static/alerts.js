// Turn alerts for this browser: switching them on and off, and keeping them alive.

import { base, request, toast } from "./api.js";
import { recall, remember } from "./storage.js";

const API = `${base}/api/alerts`;
const WORKER = `${base}/notifier.js`;
const WANTED = `alerts ${base}`;
const SUBSCRIBING = "subscribing to alerts"; // a lock, which notifier.js takes too
const PATIENCE_MS = 20_000;
const ON = "Alerts are on. This device is told when a table waits for you, even with the browser closed.";
const FROM_HOME_SCREEN = "On an iPhone or iPad, alerts work only from the Home Screen. Tap Share, then Add to Home Screen, and open Witchtable from there.";

let isOn = false;
export const alertsAreOn = () => isOn;

/** @returns {string | null} */
export function whyNot() {
  if (!isSecureContext) return "Alerts need an https address, and this one is plain http. A table's tab still says when it is your move.";
  if (!window.Notification && navigator.standalone === false) return FROM_HOME_SCREEN;
  if (!window.Notification) return "This browser cannot show alerts. A table's tab still says when it is your move.";
  return Notification.permission === "denied" ? "Notifications are blocked for this site. Allow them in your browser's settings." : null;
}

/** @returns {Promise<ServiceWorkerRegistration | null>} Ours, and not that of another app at this host. */
export async function notifier() {
  const found = window.Notification?.permission === "granted" && (await navigator.serviceWorker?.getRegistration(`${base}/`));
  return found && found.active?.scriptURL === location.origin + WORKER ? found : null;
}

async function subscribe() {
  await navigator.serviceWorker.register(WORKER);
  const { pushManager } = await navigator.serviceWorker.ready;
  const { key, endpoint } = await request("GET", API);
  const held = await pushManager.getSubscription();
  if (held && held.endpoint === endpoint) return;
  // The server has dropped it as dead, or never had it, so it may be for another signing key.
  await held?.unsubscribe();
  const made = await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: key });
  const { keys } = made.toJSON();
  await request("POST", API, { endpoint: made.endpoint, keys });
}

/** @returns {Promise<string>} How things stand. */
async function keepAlive() {
  // A browser that cannot reach its push service may never say so.
  const tooSlow = new Promise((_, fail) => setTimeout(fail, PATIENCE_MS, new DOMException()));
  const subscribed = navigator.locks.request(SUBSCRIBING, subscribe).then(() => (isOn = true));
  try {
    await Promise.race([subscribed, tooSlow]);
    return ON;
  } catch (error) {
    const cause = error.constructor === Error || error.status ? error.message : "This browser has no push service that it can use.";
    return `${cause} For now, you are told of your move only while its table is open in a tab.`;
  }
}

/** @returns {Promise<string>} How things stand. */
export async function switchOn() {
  if (whyNot()) return whyNot();
  if ((await Notification.requestPermission()) !== "granted") return whyNot() ?? "Alerts stay off until you allow notifications.";
  remember(WANTED, "on");
  return keepAlive();
}

/** @returns {Promise<string>} How things stand. */
export async function switchOff() {
  await request("DELETE", API);
  remember(WANTED, "off");
  isOn = false;
  await (await notifier())?.unregister();
  return "Alerts are off on this device.";
}

export const alertsAreWanted = () => recall(WANTED) === "on" && window.Notification?.permission === "granted";
export const alertsAreSilenced = () => recall(WANTED) === "off";

/** How things stand, once this page has renewed whatever had lapsed. @type {Promise<string>} */
export const standing = alertsAreWanted() ? keepAlive() : Promise.resolve(whyNot() ?? "Alerts are off on this device.");

document.addEventListener("click", async (event) => {
  if (event.target.closest("[data-notify]")) toast(await switchOn());
});
