// @ts-check
// A lesson's coach: going through a step's lines, lighting what to tap, and saying each line aloud.

import { announce } from "./announce.js";
import { change } from "./profile.js";
import { recall, remember } from "./storage.js";
import { controlsFor, picksFor, visible } from "./taught-control.js";

/** @typedef {{says: string, asks: string, tap: string}} Line As in `tables/lessons.py`. */
/**
 * @typedef {object} Step
 * @property {number} step
 * @property {import("./taught-control.js").Move} move
 * @property {string} then
 * @property {Line[]} first
 * @property {string} waysOut
 */
/** @typedef {{says: string, asks: string, controls: HTMLElement[], at?: number}} Pointer */

/** For a part that the coach is known to have. @param {string} id */
const part = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

const coach = document.getElementById("coach");
const dismissal = `coach dismissed ${location.pathname}`;
const watcher = new MutationObserver(point);

/** How many of a step's first lines the learner has been through. */
let read = { step: 0, lines: 0 };
/** @type {Pointer | null} */
let pointer = null;
let lastSaid = said();

function said() {
  return coach?.querySelector(".coach-says")?.textContent?.trim() ?? "";
}

const isFocusLost = () =>
  document.activeElement === document.body || !document.activeElement?.checkVisibility();

const stage = () => coach?.firstElementChild?.getAttribute("data-stage") ?? "";

/** @param {Line & Step} task @returns {Pointer | null} */
function atFirstLines({ first }) {
  // A line whose control has been put away gives place to the one that leads to it.
  for (let at = read.lines; at >= 0; at--) {
    const controls = first[at].tap ? visible(first[at].tap) : [part("coach-next")];
    if (controls.length) return { ...first[at], controls, at };
  }
  return null;
}

/** @param {Line & Step} task @returns {Pointer | null} */
function atMove({ says, asks, then, tap, move }) {
  const last = controlsFor(move);
  const opensTray = last[0]?.ariaExpanded === "false";
  if (last.length) return { says, asks: (!opensTray && then) || asks, controls: last };
  const picks = tap ? visible(tap) : picksFor(move);
  return picks.length ? { says, asks, controls: picks } : null;
}

/** @param {Line & Step} task @returns {Pointer} */
function atWayOut({ says, asks, waysOut }) {
  const [exit] = visible(waysOut);
  if (!exit) return { says, asks, controls: [] };
  return { says: "", asks: `First tap “${exit.textContent}”.`, controls: [exit] };
}

/** @returns {Pointer | null} */
function nextPointer() {
  const json = coach?.querySelector("[data-task]")?.getAttribute("data-task");
  if (!json) return null;
  /** @type {Line & Step} */
  const task = JSON.parse(json);
  if (task.step !== read.step) read = { step: task.step, lines: 0 };
  return (read.lines < task.first.length ? atFirstLines(task) : atMove(task)) ?? atWayOut(task);
}

/** @param {HTMLElement[]} controls */
function light(controls) {
  for (const old of document.querySelectorAll(".taught")) old.classList.remove("taught");
  for (const old of document.querySelectorAll("[aria-describedby=coach-asks]")) {
    old.removeAttribute("aria-describedby");
  }
  for (const control of controls) {
    control.setAttribute("aria-describedby", "coach-asks");
    (control.closest("label") ?? control).classList.add("taught");
  }
}

/** @param {Pointer} wanted */
function write({ says, asks, controls }) {
  const next = part("coach-next");
  part("coach-tells").textContent = says;
  part("coach-asks").textContent = asks;
  next.hidden = !controls.includes(next);
}

/** Brings the words and the light into step with the page. */
function point() {
  const before = pointer;
  // Once the move has been sent, its controls go, and there is nothing new to ask for.
  const isAnswered = Boolean(document.querySelector("[data-prompt][aria-busy]"));
  pointer = isAnswered ? null : nextPointer();
  if (pointer) write(pointer);
  light(pointer?.controls ?? []);
  if (said() !== lastSaid && !coach?.hidden) {
    announce(pointer && pointer.says === before?.says ? pointer.asks : said());
    // The question that would take the focus is hidden, since the coach asks it.
    if (pointer && isFocusLost()) coach?.focus({ preventScroll: true });
  }
  lastSaid = said();
  watcher.takeRecords();
}

/** The coach may float over the foot of the page, and nothing must be scrolled to beneath it. */
function leaveRoom() {
  const floats = coach && getComputedStyle(coach).position === "sticky";
  const height = floats ? coach.offsetHeight : 0;
  document.documentElement.style.setProperty("--coach-height", `${height}px`);
}

function pointTheWay() {
  point();
  leaveRoom();
  const taught = document.querySelector(".taught");
  // A story's bar is always in sight, and scrolling to it would only move the page.
  if (!taught?.closest(".bar-row")) taught?.scrollIntoView({ block: "nearest" });
}

/** Call it whenever the prompt or the coach has been redrawn. */
export function refreshCoach() {
  if (!coach) return;
  const lesson = coach.firstElementChild?.getAttribute("data-lesson") ?? "";
  if (stage() === "asking") remember(dismissal, null);
  if (stage() === "finished") change("lessons", lesson, true);
  document.body.classList.toggle("lesson-finished", stage() === "finished");
  coach.hidden = !stage() || Boolean(recall(dismissal));
  const before = lastSaid;
  point();
  if (lastSaid === before) return;
  pointTheWay();
  // The next steps come before the prompt, where tabbing on from it would miss them.
  const typing = "[contenteditable], input:not([type=radio], [type=checkbox])";
  if (["strayed", "finished"].includes(stage()) && !document.activeElement?.matches(typing)) {
    coach.focus({ preventScroll: true });
  }
}

/** @returns {boolean} Whether a lesson is under way, so that nothing should be hurried past. */
export const isTeaching = () => ["asking", "watching"].includes(stage());

/** @param {string} next Selects what gets the focus, if not the question. */
function dismiss(next) {
  remember(dismissal, "yes");
  part("coach").hidden = true;
  leaveRoom();
  visible(next || "[data-prompt] h2")[0]?.focus();
}

/** @param {Event} event It is heard first, while its target is still on the page. */
function follow({ type, target }) {
  if (!(target instanceof Element)) return;
  const next = target.closest("[data-dismiss-coach]")?.getAttribute("data-dismiss-coach");
  if (typeof next === "string") return dismiss(next);
  if (type === "click" && pointer?.at !== undefined && target.closest(".taught")) {
    read.lines = pointer.at + 1;
  }
  // By the next frame, the page's own handlers have opened trays and rows.
  if (target.closest("[data-prompt], [data-holds-prompt]")) requestAnimationFrame(pointTheWay);
}

if (coach) {
  for (const sign of ["click", "change"]) document.addEventListener(sign, follow, true);
  const attributeFilter = ["hidden", "aria-pressed", "aria-busy"];
  for (const table of document.querySelectorAll("[data-holds-prompt]")) {
    watcher.observe(table, { subtree: true, childList: true, attributeFilter });
  }
  requestAnimationFrame(pointTheWay);
}
