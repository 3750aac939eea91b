// @ts-check
// The service worker that shows turn alerts, and opens the table when one is tapped.
// It is served from the top of the site, and handles no requests.

/** @typedef {{title: string, body: string, tag: string}} Alert */

/** The other scripts are checked as pages, whose types have no worker's scope. @type {any} */
const worker = self;
/** @type {ServiceWorkerRegistration} */
const ours = worker.registration;
const API = `${ours.scope}api/alerts`;
const SUBSCRIBING = "subscribing to alerts"; // a lock, which alerts.js takes too

/** What an alert calls the table at this address, as in messages.py. @param {string} url */
async function tagOf(url) {
  const code = new URL(url).pathname.split("/t/").at(-1);
  const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(`alert/${code}`));
  return [...new Uint8Array(digest, 0, 16)]
    .map((byte) => byte.toString(16).padStart(2, "0"))
    .join("");
}

/** @param {string} tag */
async function openTable(tag) {
  for (const tab of await worker.clients.matchAll({ type: "window", includeUncontrolled: true })) {
    if ((await tagOf(tab.url)) === tag) return tab.focus();
  }
  return worker.clients.openWindow(`${ours.scope}alerts/${tag}`);
}

/** @type {Promise<unknown>} */
let lastJob = Promise.resolve();

/**
 * Asked for its alerts while one is on its way to the screen, Chromium forgets that one.
 * @param {() => Promise<unknown>} job
 */
function inTurn(job) {
  lastJob = lastJob.then(job, job);
  return lastJob;
}

/** An iPhone may find nothing when it is asked by tag. @param {string} tag */
async function dismiss(tag) {
  for (const shown of await ours.getNotifications()) if (shown.tag === tag) shown.close();
}

/** Safari keeps an old alert that has the same tag. @param {Alert} alert */
async function show({ title, body, tag }) {
  // Safari also ends the subscription of a worker that shows nothing, so no failure may stop that.
  await dismiss(tag).catch(() => {});
  const options = { body, tag, renotify: true };
  await ours.showNotification(title, options);
}

/** Older browsers do not say what the new one is. @param {PushSubscription | null} [given] */
async function renewSubscription(given) {
  const answer = await fetch(`${API}/token`);
  if (!answer.ok) return;
  const { csrf, key } = await answer.json();
  const headers = { "x-csrf-token": csrf, "content-type": "application/json" };
  const wanted = { userVisibleOnly: true, applicationServerKey: key };
  // It fails if permission has been withdrawn, and then the server must stop sending.
  const made = given ?? (await ours.pushManager.subscribe(wanted).catch(() => null));
  const body = made && JSON.stringify({ endpoint: made.endpoint, keys: made.toJSON().keys });
  await fetch(API, { method: made ? "POST" : "DELETE", headers, body });
}

/** @type {(kind: string, job: (event: any) => Promise<unknown>) => void} */
const on = (kind, job) =>
  worker.addEventListener(kind, (/** @type {any} */ event) => event.waitUntil(job(event)));

on("install", () => worker.skipWaiting());
on("push", ({ data }) => inTurn(() => show(data.json())));

// With no signal this fails, and alerts.js renews the subscription at the next visit.
on("pushsubscriptionchange", ({ newSubscription }) =>
  navigator.locks.request(SUBSCRIBING, () => renewSubscription(newSubscription)),
);

// A table's page says that it is being looked at, or has an alert of its own to show.
on("message", async ({ data: { url, alert } }) => {
  const tag = await tagOf(url);
  return inTurn(() => (alert ? show({ ...alert, tag }) : dismiss(tag)));
});

on("notificationclick", ({ notification }) => {
  notification.close();
  return openTable(notification.tag);
});
