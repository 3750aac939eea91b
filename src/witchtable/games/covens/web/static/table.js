// The Covens table: live updates, picking a card, tapping a town, and talking.

import { announce } from "../announce.js";
import { act, newId, toast } from "../api.js";
import { isTeaching, refreshCoach } from "../coach.js";
import { setDraft } from "../drafts.js";
import { stayLive } from "../live.js";
import { pressOver, replaceRegions } from "../regions.js";
import { showClocks } from "./clocks.js";
import { follow, isCovered, openSheet, watchTheCover } from "./hand-over.js";
import { openHint, renewHint } from "./hint.js";
import { forgetMarks, showMarks } from "./marks.js";
import { actOut, turnHandsUp } from "./motion.js";
import { hideOdds, showOdds } from "./odds.js";
import { catchUp } from "./recap.js";
import "./round-text.js";
import { sound } from "./sounds.js";

const LONGEST_SHOW_SECONDS = 9;
const promptPanel = document.getElementById("prompt-panel");
const sayForm = document.getElementById("say");
const sayText = document.getElementById("say-text");
let wasMyMove = document.title.startsWith("Your move");

/** @returns {HTMLButtonElement[]} The buttons on show that stand for a place on the table. */
const placeButtons = () => [...promptPanel.querySelectorAll("[data-town]")].filter((button) => !button.closest("[hidden]"));

function showChoices() {
  const picked = promptPanel.querySelector("[name=card]:checked")?.value ?? "";
  for (const row of promptPanel.querySelectorAll("[data-for-card]")) row.hidden = row.dataset.forCard !== picked;
  const buttons = placeButtons();
  for (const spot of document.querySelectorAll("[data-spot]")) {
    const button = buttons.find(({ dataset }) => dataset.town === spot.dataset.spot);
    spot.classList.toggle("choosable", Boolean(button));
    spot.querySelector(".tags")?.setAttribute("data-verb", button?.dataset.verb ?? "");
  }
}

/** @returns {number | undefined} The seat that may speak now. */
function talker() {
  const seat = document.querySelector("[name=speaker]:checked")?.value;
  return seat === undefined ? undefined : Number(seat);
}

const isInLobby = () => Boolean(document.getElementById("may-chat"));

function makeTheOnlyMove() {
  const only = promptPanel.querySelector("[data-only-move]");
  only?.removeAttribute("data-only-move");
  only?.click();
}

function refresh() {
  showChoices();
  showClocks();
  showMarks();
  showOdds();
  makeTheOnlyMove();
  if (promptPanel.querySelector(".result")) forgetMarks();
  refreshCoach();
  openSheet();
  // Only the button: a half-typed remark keeps its focus, and waits for the next Census.
  if (sayForm) sayForm.querySelector("button").disabled = talker() === undefined && !isInLobby();
}

/** @param {import("../live.js").Update} update */
async function show({ regions, cues, position, myMove }) {
  follow(regions);
  if (regions.prompt) hideOdds();
  let ahead = cues.reduce((sum, cue) => sum + (cue.seconds ?? 0), 0);
  // What to watch for is said before it happens, and what to do next only afterwards.
  if (regions.coach?.includes('data-stage="watching"')) {
    replaceRegions({ coach: regions.coach });
    refreshCoach();
  }
  for (const cue of cues) {
    if (isCovered()) return;
    await actOut(cue, document.hidden || (ahead > LONGEST_SHOW_SECONDS && !isTeaching()), () => sound(cue.sound));
    if (!isCovered()) announce(cue.text);
    ahead -= cue.seconds ?? 0;
  }
  await pressOver();
  if (isCovered()) return;
  const hinted = openHint();
  replaceRegions(regions);
  if (cues.length || regions.prompt) renewHint(hinted);
  if (cues.some((cue) => cue.hands_open)) turnHandsUp();
  if (myMove && regions.prompt && !promptPanel.contains(document.activeElement)) announce(promptPanel.querySelector("h2").textContent);
  if (myMove && regions.prompt && promptPanel.getBoundingClientRect().top < 0 && !wasMyMove) bringPromptBack();
  if (myMove && !wasMyMove && !promptPanel.querySelector("[data-only-move]")) sound("turn");
  wasMyMove = myMove;
  refresh();
  catchUp(position, cues.length > 0);
}

/** On a phone the panels lie below the table, and a player reading them would miss their move. */
function bringPromptBack() {
  if (document.activeElement === sayText) toast("It is your move.");
  else scrollTo({ top: 0 });
}

promptPanel.addEventListener("change", showChoices);

// Enter would press the form's first button, and so pick a seat that nobody chose.
promptPanel.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.target.id !== "my-name") return;
  event.preventDefault();
  if (event.isComposing || event.keyCode === 229) return;
  const seats = [...event.target.form.querySelectorAll("[name=seat]")];
  (seats.find(({ value }) => value !== "0") ?? seats[0]).focus();
});

document.querySelector(".board").addEventListener("click", (event) => {
  if (event.target.closest(".words, .open-notes")) return; // these only unfold
  const name = event.target.closest(".choosable")?.dataset.spot;
  if (event.detail < 2) placeButtons().find((button) => button.dataset.town === name)?.click();
});

// Only on a tap, since each redrawing opens the fold again.
document.getElementById("panel-talk").addEventListener("click", ({ target }) => {
  if (target.matches(".plans summary")) requestAnimationFrame(() => target.parentElement.scrollIntoView({ block: "nearest" }));
});

/** Sent again, it keeps its id, in case only the answer was lost. @type {{said: string, id: string} | null} */
let unanswered = null;

sayForm?.addEventListener("submit", async (event) => {
  event.preventDefault();
  const text = sayText.value;
  const id = unanswered?.said === text.trim() ? unanswered.id : newId();
  unanswered = null;
  setDraft(sayText);
  try {
    await act(isInLobby() ? { do: "chat", id, text } : { do: "move", id, move: { do: "say", seat: talker(), text } });
  } catch (error) {
    unanswered = { said: text.trim(), id };
    setDraft(sayText, `${text} ${sayText.value}`.trim());
    toast(error.message);
  }
});

refresh();
catchUp();
watchTheCover(refresh);
stayLive(show);
