// @ts-check
// The bar: opening and closing its trays, and keeping the focus and the last lines of prose in place.

import { giveBack } from "../drafts.js";
import { all } from "../elements.js";
import { nameKeys } from "./bar-keys.js";
import { clearRoll, showRoll } from "./roll-tray.js";
import { coveredEdges, isRereading, tellBarHeight } from "./writing-room.js";

const OPENERS = "[aria-controls^=tray-]";
const TYPING = "[contenteditable], textarea";
const isTouched = matchMedia("(hover: none)").matches;
const bar = /** @type {HTMLElement} */ (document.getElementById("bar"));
const panel = /** @type {HTMLElement} */ (document.getElementById("prompt-panel"));

/** @param {EventTarget | null} target */
const isTyping = (target) => target instanceof Element && Boolean(target.closest(TYPING));
const turn = () => bar.querySelector(".bar-row")?.getAttribute("data-turn");

/** The id of the tray that is open. */
let openTray = "";
let wasAtTheFoot = false;
/** Where the focus last was on the page, outside the bar. @type {HTMLElement | null} */
let cameFrom = null;
/** What has the focus in a tray. A redrawn tray arrives hidden, and so cannot keep it. */
let focusedId = "";
/** Once something is written, a bare "Undo" would be taken to mean those words. @type {unknown} */
let turnWrittenIn = null;

function showTrays() {
  if (!document.getElementById(openTray)) openTray = "";
  for (const tray of all("#bar .tray")) tray.hidden = tray.id !== openTray;
  for (const opener of all(OPENERS)) {
    opener.ariaExpanded = String(opener.getAttribute("aria-controls") === openTray);
  }
  for (const undo of all("#quick-undo")) {
    undo.hidden = turn() === turnWrittenIn || openTray === "tray-more";
  }
}

function backToThePage() {
  const places = [cameFrom, ...all("#prompt-panel h2"), ...all(`#composer :is(${TYPING})`)];
  (places.find((each) => each?.checkVisibility()) ?? panel).focus({ preventScroll: true });
}

/** On a phone, going back to the caret would raise the keyboard over whatever has just fallen. */
export function leaveTheBar() {
  if (isTouched) panel.focus({ preventScroll: true });
  else backToThePage();
}

const covered = () => panel.getBoundingClientRect().bottom + coveredEdges().bottom - innerHeight;
const showLastLines = () => wasAtTheFoot && scrollBy(0, Math.max(covered(), 0));

/** @param {string} id Of the tray to open, or empty to close it. */
function switchTo(id) {
  wasAtTheFoot = covered() < bar.offsetHeight;
  openTray = id;
  showTrays();
  showLastLines();
}

/** @param {string} id @param {boolean} byKey */
function open(id, byKey) {
  switchTo(id);
  const tray = /** @type {HTMLElement} */ (document.getElementById(id));
  const first = all(`#${id} :is(input, button:enabled, a)`).find((each) => each.checkVisibility());
  // On a phone, focusing what she wants would cover the chips with the keyboard.
  const isTapped = !byKey && id === "tray-roll" && isTouched;
  const isWriting = !byKey && !tray.querySelector("input") && isTyping(document.activeElement);
  if (!isWriting) (isTapped ? tray : (first ?? tray)).focus({ preventScroll: true });
}

/** The focus must not be left in a tray that is hidden. */
function close() {
  if (document.activeElement?.closest(".tray")) leaveTheBar();
  switchTo("");
}

/** Call it after each update. */
export function refreshBar() {
  showTrays();
  showRoll();
  nameKeys();
  if (!focusedId || document.activeElement !== document.body) return;
  const twin = document.getElementById(focusedId);
  if (twin?.checkVisibility()) twin.focus({ preventScroll: true });
  if (document.activeElement === document.body) leaveTheBar();
}

// These leave the caret where it is, and a phone's keyboard up.
bar.addEventListener("mousedown", (event) => {
  const keepers = "#link, #open-more, #quick-undo, #tray-more, #tray-feed, #tray-heal, [data-by]";
  if (/** @type {Element} */ (event.target).closest(keepers)) event.preventDefault();
});

document.addEventListener("click", ({ target, detail }) => {
  const element = /** @type {Element} */ (target);
  const id = element.closest(OPENERS)?.getAttribute("aria-controls");
  if (id && id !== openTray) open(id, detail === 0);
  else if (openTray && (id || isTyping(element) || element.closest(".bar-row button"))) close();
});

document.addEventListener("focusin", ({ target }) => {
  if (!(target instanceof HTMLElement)) return;
  focusedId = target.closest(".tray") ? target.id || openTray : "";
  if (!bar.contains(target) && !target.closest("dialog")) cameFrom = target;
});

document.addEventListener("beforeinput", ({ target }) => {
  if (!isTyping(target)) return;
  turnWrittenIn = turn();
  openTray = "";
  showTrays();
});

// Before the editor hears it, since it has its own use for Escape.
document.addEventListener(
  "keydown",
  (event) => {
    const isInBar = bar.contains(document.activeElement);
    if (event.key !== "Escape" || !(openTray || isInBar) || all("dialog[open]").length) return;
    event.stopPropagation();
    if (isInBar) backToThePage();
    switchTo("");
  },
  { capture: true },
);

document.addEventListener("acted", (event) => {
  const { control } = /** @type {CustomEvent<{control: HTMLElement}>} */ (event).detail;
  if (control.closest(".tray")?.id === openTray) close();
  if (control.id === "roll") clearRoll();
  const [field, words] = JSON.parse(control.dataset.givesBack ?? "[]");
  if (field) giveBack(field, words);
});

// A phone scrolls the page to make room for its keyboard, and does not scroll it back.
addEventListener("resize", () => openTray && !isRereading() && showLastLines());

tellBarHeight();
new ResizeObserver(tellBarHeight).observe(bar);
