// Telling the player that it is their move: in the tab's title, and by a notification if they ask.

import { toast } from "./api.js";

let wasMyMove = document.title.startsWith("Your move");

/** @param {string} text */
async function notify(text) {
  const options = { body: text, tag: location.pathname, data: location.href };
  try {
    new Notification("Your move", options).onclick = () => focus();
  } catch {
    // Android shows notifications only through a service worker.
    const worker = await navigator.serviceWorker?.getRegistration(`${document.documentElement.dataset.static}/`);
    await worker?.showNotification("Your move", options);
  }
}

/** @param {string} title @param {boolean} myMove */
export function callAttention(title, myMove) {
  document.title = `${myMove ? "Your move · " : ""}${title} · Witchtable`;
  const unwatched = document.hidden || !document.hasFocus();
  if (myMove && !wasMyMove && unwatched && window.Notification?.permission === "granted") notify(title);
  wasMyMove = myMove;
}

document.addEventListener("click", async (event) => {
  if (!event.target.closest("[data-notify]")) return;
  if (!window.Notification || !isSecureContext) {
    return toast("This browser cannot notify you from this address. The tab's title will say when it is your move.");
  }
  if ((await Notification.requestPermission()) !== "granted") return toast("Notifications are blocked for this site.");
  navigator.serviceWorker?.register(`${document.documentElement.dataset.static}/notifier.js`).catch(() => {});
  toast("You will be told of your move while this tab stays open.");
});
