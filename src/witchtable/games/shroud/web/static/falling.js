// @ts-check
// Dice fall and cards turn once, when they are new. moments.css has the motions.

import { announce } from "../announce.js";
import { all } from "../elements.js";

const LONGEST_FALL_MS = 1_500;
const journal = /** @type {HTMLElement} */ (document.getElementById("journal"));
/** When each card fell, by its place in the record. @type {Map<number, number>} */
const fellAt = new Map();
/** Nothing up to here is new, even if an undo shows it large again. */
const knownUntil = Math.max(-1, ...all(".mark").map(({ id }) => Number(id.slice("at-".length))));

/** @param {HTMLElement} block @param {boolean} isRedrawn A new block is announced whole, by story.js. */
function letFall(block, isRedrawn) {
  const now = performance.now();
  const fallen = all("[data-fell]", block).filter(
    ({ dataset }) => Number(dataset.fell) > knownUntil,
  );
  const news = fallen.filter(({ dataset }) => !fellAt.has(Number(dataset.fell)));
  for (const each of news) fellAt.set(Number(each.dataset.fell), now);
  for (const each of fallen) {
    // A block that is redrawn in mid-fall goes on from where it was.
    const since = now - (fellAt.get(Number(each.dataset.fell)) ?? 0);
    if (since > LONGEST_FALL_MS) continue;
    each.style.setProperty("--since", `${since}ms`);
    each.classList.add("falling");
  }
  // biome-ignore lint/performance/useDomNodeTextContent: what is folded away must not be read out.
  if (isRedrawn && news.length) announce(news.map((each) => each.innerText).join("\n"));
}

new MutationObserver((changes) => {
  for (const { target, removedNodes } of changes) {
    const isBlock = target instanceof HTMLElement && target.dataset.region;
    if (isBlock) letFall(target, removedNodes.length > 0);
  }
}).observe(journal, { childList: true, subtree: true });
