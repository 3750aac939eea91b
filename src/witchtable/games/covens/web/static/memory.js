// The round on the table: playing its arrows again. Marks are in marks.js.

import "./marks.js";
import { actOut } from "./motion.js";

const SECONDS_A_MOVE = 1.2;
let latest = 0;

/** @param {HTMLElement} arrow */
async function replay(arrow) {
  const { number, source, target, cards } = JSON.parse(arrow.dataset.arrow);
  const [start, end] = [String(source), String(target ?? "woods")];
  const flights = cards.map((card, at) => ({ ...(at && !target ? { start: end, end: start } : { start, end }), art: card ?? "back" }));
  const parts = [arrow, ...document.querySelectorAll(`[data-moves~="${number}"]`)];
  parts.forEach((part) => part.classList.add("replayed"));
  await actOut({ text: `${number}. ${arrow.title}`, seconds: SECONDS_A_MOVE, flights, glow: start }, false);
  parts.forEach((part) => part.classList.remove("replayed"));
}

document.addEventListener("click", async ({ target }) => {
  const arrows = target.id === "replay" ? [...document.querySelectorAll("[data-arrow]")] : [target.closest("[data-arrow]")];
  if (!arrows[0]) return;
  const mine = ++latest;
  // An arrow that has been drawn again may belong to whoever holds the device now.
  for (const arrow of arrows) if (mine === latest && arrow.isConnected) await replay(arrow);
});
