// Whether the player is looking, and telling them that it is their move while the tab is open.

import { alertsAreOn, alertsAreSilenced, notifier } from "./alerts.js";

const IDLE_MS = 5 * 60_000;

let wasMyMove = document.title.startsWith("Your move");
/** @type {Notification | undefined} */
let shown;

/** @param {string} body */
async function notify(body) {
  try {
    shown?.close(); // Safari keeps an old one that has the same tag
    shown = new Notification("Your move", { body, tag: location.pathname });
    shown.onclick = () => focus();
  } catch {
    // Android shows notifications only through a service worker.
    (await notifier())?.active.postMessage({ url: location.href, alert: { title: "Your move", body } });
  }
}

/** @param {string} title @param {boolean} myMove */
export function callAttention(title, myMove) {
  document.title = `${myMove ? "Your move · " : ""}${title} · Witchtable`;
  const unwatched = document.hidden || !document.hasFocus();
  const isUpToThisTab = window.Notification?.permission === "granted" && !alertsAreOn() && !alertsAreSilenced();
  if (myMove && !wasMyMove && unwatched && isUpToThisTab) notify(title);
  wasMyMove = myMove;
}

/**
 * A page left open in an empty room must not keep an alert from the player's phone.
 * @param {() => void} changed @returns {() => boolean} Whether they are looking.
 */
export function followLooking(changed) {
  let isLooking;
  let idle;

  /** @param {boolean} now */
  function settle(now) {
    if (now === isLooking) return;
    isLooking = now;
    changed();
    if (now) notifier().then((worker) => worker?.active.postMessage({ url: location.href }));
  }

  function noteActivity() {
    clearTimeout(idle);
    idle = setTimeout(settle, IDLE_MS, false);
    settle(!document.hidden);
  }

  for (const kind of ["visibilitychange", "pointerdown", "pointermove", "keydown", "wheel", "focusin"]) {
    document.addEventListener(kind, noteActivity, { capture: true, passive: true });
  }
  noteActivity();
  return () => isLooking;
}
