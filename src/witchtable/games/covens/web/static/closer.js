// @ts-check
// Looking closer, in the prompt's place: tracking a card, and stepping back through the round.

import { request, toast } from "../api.js";
import { all, byId, onTap } from "../elements.js";
import { suspendChoices } from "./choosing.js";
import { tightenIfCrowded } from "./crowding.js";
import { forMySeat, inspection } from "./inspector.js";
import { looking } from "./marks.js";

/** @typedef {{round: number, phase: string, caption: string, spots: string[], board: string}} Step */

const [tray, board, past] = [byId("closer"), byId("board"), byId("past")];
const [stepBack, stepOn] = [byId("step-back"), byId("step-on")];

/** The key of the token that is being tracked. */
let tracked = "";
/** @type {{steps: Step[], at: number} | null} */
let stepping = null;
/** It counts changes of mind, so that a late answer is dropped. */
let asked = 0;
/** @type {HTMLElement | null} */
let opener = null;
let roundOnTheBoard = looking().round;

export const isLookingBack = () => stepping !== null;

/** @param {string} title @param {string} text */
function tell(title, text) {
  byId("closer-title").textContent = title;
  byId("closer-text").textContent = text;
}

/** @param {HTMLElement} within @param {string[]} spots */
function light(within, spots) {
  for (const spot of all("[data-spot]", within)) {
    spot.classList.toggle("tracked", spots.includes(spot.dataset.spot ?? ""));
  }
}

function showThePresent() {
  [tracked, stepping] = ["", null];
  asked++;
  [board.hidden, past.hidden] = [false, true];
  [stepBack.ariaDisabled, stepOn.ariaDisabled] = [null, "true"];
  past.replaceChildren();
  board.classList.remove("tracking");
  light(board, []);
  for (const token of all("[data-track]")) token.ariaPressed = null;
  byId("status").style.visibility = "";
  tell("Tap a witch to see where she can be.", "Or tap a town to see what it may hold.");
}

/** @param {HTMLElement} control */
function open(control) {
  if (!tray.hidden) return;
  opener = control;
  showThePresent();
  tray.hidden = false;
  suspendChoices(true);
  byId("closer-title").focus({ preventScroll: true });
}

export function stopLooking() {
  if (tray.hidden) return;
  showThePresent();
  tray.hidden = true;
  suspendChoices(false);
  (opener?.isConnected ? opener : byId("prompt-panel")).focus({ preventScroll: true });
}

/** A token's key changes as "here" becomes "maybe". @param {string} key */
const withoutStatus = (key) => key.replace(/ \w+ /, " ");

/** @param {string} wanted */
async function track(wanted) {
  const mine = ++asked;
  tracked = wanted;
  const tracks = (await inspection())?.tracks ?? {};
  if (mine !== asked) return;
  const alike = Object.keys(tracks).filter((each) => withoutStatus(each) === withoutStatus(wanted));
  const key = alike.includes(wanted) ? wanted : alike[0];
  if (!key) return showThePresent();
  const found = tracks[key];
  tracked = key;
  tell(found.title, found.text);
  board.classList.add("tracking");
  light(board, found.spots);
  for (const token of all("[data-track]")) token.ariaPressed = String(token.dataset.track === key);
  for (const spot of all("[data-spot]", board)) {
    spot.classList.toggle("asked-about", Boolean(spot.querySelector(".token[aria-pressed=true]")));
  }
}

/** @param {Step[]} steps @param {number} at */
function showStep(steps, at) {
  const { round, phase, caption, spots } = steps[at];
  stepping = { steps, at };
  past.innerHTML = steps[at].board;
  light(past, spots);
  [board.hidden, past.hidden] = [true, false];
  [stepBack.ariaDisabled, stepOn.ariaDisabled] = [String(at === 0), null];
  tightenIfCrowded();
  byId("status").style.visibility = "hidden";
  tell(`Looking back: round ${round}, ${phase[0].toUpperCase()}${phase.slice(1)}`, caption);
}

/** @param {string} phase Of this round, or the "start" of play. With none, the step before. */
async function lookBack(phase) {
  showThePresent();
  const mine = asked;
  const url = `${document.body.dataset.api}/${forMySeat("steps")}`;
  /** @type {Step[] | undefined} */
  const steps = await request("GET", url).catch((error) => toast(error.message));
  if (mine !== asked) return;
  if (!steps) return stopLooking();
  // At a Census, nothing has been played in this round yet.
  const round = (phase === "start" ? steps.at(-2) : steps.at(-1))?.round;
  const wanted = phase === "start" ? "census" : phase;
  const first = steps.findIndex((step) => step.round === round && step.phase === wanted);
  showStep(steps, first < 0 ? Math.max(0, steps.length - 2) : first);
}

/** Call it whenever the board has been redrawn. */
export function refreshCloser() {
  const isNewRound = roundOnTheBoard !== looking().round;
  roundOnTheBoard = looking().round;
  if (!document.querySelector("#look-back, .phases [data-look-back]")) stopLooking();
  else if (isNewRound && !stepping) stopLooking();
  else if (tracked) track(tracked);
}

onTap("#look-closer", open);
onTap("#stop-looking", stopLooking);
onTap("[data-track]", (token) => {
  open(token);
  if (token.dataset.track === tracked) showThePresent();
  else track(token.dataset.track ?? "");
});
onTap("[data-look-back]", (control) => {
  open(control);
  const phase = control.dataset.lookBack ?? "";
  if (stepping) showStep(stepping.steps, Math.max(0, stepping.at - 1));
  else lookBack(phase);
});
onTap("#step-on", () => {
  if (!stepping) return;
  if (stepping.at + 1 < stepping.steps.length) showStep(stepping.steps, stepping.at + 1);
  else stopLooking();
});
document.addEventListener("keydown", ({ key }) => {
  if (key === "Escape" && !document.querySelector("dialog[open]")) stopLooking();
});
