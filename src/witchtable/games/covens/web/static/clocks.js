// @ts-check
// The move timers, counted down by the server's time, since a device's own may be wrong.

import { base } from "../api.js";

const NOISE_MS = 3000; // a Date header is in whole seconds, and has had to travel
const PATIENCE_MS = 10_000;
let behindMs = 0;
let hasAsked = false;

async function askTheTime() {
  hasAsked = true;
  const answer = await fetch(`${base}/healthz`, {
    cache: "no-store",
    signal: AbortSignal.timeout(PATIENCE_MS),
  }).catch(() => null);
  const difference = Date.parse(answer?.headers.get("date") ?? "") - Date.now();
  if (Math.abs(difference) > NOISE_MS) behindMs = difference;
}

export function showClocks() {
  for (const clock of document.querySelectorAll("[data-deadline]")) {
    if (!hasAsked) askTheTime();
    const left = Math.max(
      0,
      Math.ceil(Number(clock.getAttribute("data-deadline")) - (Date.now() + behindMs) / 1000),
    );
    const minutes = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
    clock.textContent = `${left < 3600 ? minutes : `${Math.round(left / 3600)} h`} left`;
  }
}

setInterval(showClocks, 500);
