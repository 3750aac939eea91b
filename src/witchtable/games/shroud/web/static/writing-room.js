// @ts-check
// The room to write in: what is left between the witch's strip and the bar above a phone's keyboard.

import { all, byId } from "../elements.js";

// On a device this page is in a frame, and only the outer page knows about the keyboard.
const view = /** @type {VisualViewport} */ (("outerPage" in window ? top : window)?.visualViewport);
const BREATHING_ROOM = 10;
const TALL = matchMedia("(height >= 42em) and (hover: hover)");
const ROOM_ON_A_TALL_SCREEN = 120;
let unseenBelow = 0;
let hasScrolledByHand = false;

/** Scrolling moves a phone's address bar, and so resizes the window. That must not undo the scrolling. */
export const isRereading = () => hasScrolledByHand;

/** @returns {{top: number, bottom: number}} How much of the window's top and bottom is covered. */
export function coveredEdges() {
  const overlays = [...document.querySelectorAll("#bar, #coach, .copy-notices, .names")];
  const heights = overlays.map((each) => each.getBoundingClientRect().height);
  return {
    top: Number.parseFloat(getComputedStyle(document.documentElement).scrollPaddingTop) || 0,
    bottom: heights.reduce((sum, each) => sum + each, unseenBelow + BREATHING_ROOM),
  };
}

/** A variable on the root would have the whole journal styled again whenever a tray opens. */
export function tellBarHeight() {
  const height = `${byId("bar").offsetHeight}px`;
  for (const each of all(".coach, .copy-notices, .names")) {
    each.style.setProperty("--bar-height", height);
  }
  const covered = `${height} + var(--unseen-below, 0px) + var(--coach-height, 0px)`;
  document.documentElement.style.scrollPaddingBottom = `calc(${covered} + 0.8rem)`;
}

/** On a tall screen, nobody wants to write on its very last line. editor.css leaves room for that. */
export function roomAroundCaret() {
  const { top, bottom } = coveredEdges();
  return { top, bottom: bottom + (TALL.matches ? ROOM_ON_A_TALL_SCREEN : 0) };
}

function keepCaretInSight() {
  const selection = getSelection();
  if (!document.activeElement?.closest(".page .editor") || !selection?.rangeCount) return;
  const caret =
    selection.getRangeAt(0).getClientRects()[0] ?? document.activeElement.getBoundingClientRect();
  const hidden = caret.bottom + coveredEdges().bottom - innerHeight;
  if (hidden > 0) scrollBy(0, hidden);
}

/** An iPhone's keyboard covers the page without making it shorter. */
function measure() {
  const { style } = document.documentElement;
  const isZoomed = view.scale > 1.01;
  unseenBelow = isZoomed ? 0 : Math.max(innerHeight - view.offsetTop - view.height, 0);
  style.setProperty("--unseen-above", `${isZoomed ? 0 : view.offsetTop}px`);
  style.setProperty("--unseen-below", `${unseenBelow}px`);
}

const leaving = new AbortController();
addEventListener("pagehide", ({ persisted }) => persisted || leaving.abort());
view.addEventListener("scroll", measure, leaving);
view.addEventListener("resize", measure, leaving);
view.addEventListener("resize", () => isRereading() || keepCaretInSight(), leaving);

/** @param {Event} event */
function noteScrolling({ target }) {
  if (target instanceof Element && !target.closest("#bar, #side, dialog")) hasScrolledByHand = true;
}

function noteWorking() {
  hasScrolledByHand = false;
}

for (const sign of ["wheel", "touchmove"]) addEventListener(sign, noteScrolling, { passive: true });
for (const sign of ["click", "focusin", "beforeinput"]) addEventListener(sign, noteWorking, true);
