// What has happened since this seat's player last looked, on any device.

import { act, request } from "../api.js";
import { recall, remember } from "../storage.js";

const AWAY_MS = 30_000;
const recap = document.getElementById("recap");
const key = `looked ${location.pathname}`;
const { api } = document.body.dataset;

let position = Number(recap?.dataset.position);
let reported = 0;
/** What this browser showed last, which the table may not have been told. @type {{position: number, at: number} | null} */
let shown = JSON.parse(recall(key));

const isOver = () => Boolean(document.querySelector("#prompt-panel .result"));
const hasCompany = () => Boolean(document.querySelector("[data-has-company]"));

function markShown() {
  shown = { position, at: Date.now() };
  remember(key, isOver() ? null : JSON.stringify(shown));
}

/** If this is lost, the next recap only starts a little earlier. */
function report() {
  if (!shown || shown.position < reported || isOver() || !hasCompany()) return;
  reported = shown.position + 1;
  const headers = { "x-csrf-token": document.documentElement.dataset.csrf, "content-type": "application/json" };
  fetch(`${api}/actions`, { method: "POST", headers, body: JSON.stringify({ do: "seen", position: shown.position }), keepalive: true }).catch(() => {});
}

/** @param {number} [seen] Only the table knows how far a player has read, so it is told first. */
async function tell(seen) {
  if (seen) await act({ do: "seen", position: seen }).catch(() => {});
  const lines = await request("GET", `${api}/missed`).catch(() => []);
  if (!lines.length) return;
  const list = recap.querySelector("ol");
  if (!recap.open) list.replaceChildren();
  list.append(...lines.map((textContent) => Object.assign(document.createElement("li"), { textContent })));
  if (!recap.open) recap.showModal();
}

/** @param {number} now The table's position. @param {boolean} watched Whether the news was acted out. It is not on arriving or reconnecting. */
export function catchUp(now = position, watched = false) {
  position = now;
  if (!recap || document.hidden) return;
  const before = shown;
  markShown();
  if (isOver() || before?.position >= position || !document.querySelector(".seat.yours")) return;
  if (!before || recap.open || (!watched && Date.now() - before.at > AWAY_MS)) tell(before?.position);
}

if (recap) {
  recap.addEventListener("close", report);
  addEventListener("pagehide", report);
  document.addEventListener("visibilitychange", () => {
    // A phone that has slept has no news until it reconnects, and must still count as away then.
    if (!document.hidden) return position > (shown?.position ?? -1) && catchUp();
    markShown();
    report();
  });
}
