// What the composer asks: the step of an aftermath, or else one of our own questions.

import { recall, remember } from "../storage.js";

const DONE = `questions done ${location.pathname}`;
const composer = document.getElementById("composer");
const field = composer.querySelector("textarea");
const USUAL = field.placeholder;
/** @type {Set<string>} */
const done = new Set(JSON.parse(recall(DONE)));
/** That of the paragraph that is being written, whose question must stay put. @type {string | null} */
let answering = null;
let topic = "";

/** @returns {string} What a paragraph would be about, if it were begun now. */
export const currentTopic = () => topic;

export function showInvitation() {
  const all = [...composer.querySelectorAll(".invitation")];
  const step = document.querySelector("[data-step]:not([hidden])");
  const isWanted = ({ dataset }) => (answering === null ? !step && "due" in dataset && !done.has(dataset.topic) : dataset.topic === answering);
  const shown = all.find(isWanted);
  for (const each of all) each.hidden = each !== shown;
  topic = (shown ?? step)?.dataset.topic ?? "";
  field.placeholder = (shown ?? step)?.dataset.invites || USUAL;
  if (shown) field.setAttribute("aria-describedby", shown.firstElementChild.id);
  else field.removeAttribute("aria-describedby");
}

/** One that cannot be skipped is never done with. */
function passOn() {
  const shown = composer.querySelector(".invitation:not([hidden]):has([data-skip])");
  if (shown) remember(DONE, JSON.stringify([...done.add(shown.dataset.topic)]));
}

/** @param {string | null} now The topic of the composer's paragraph, or null once it is finished. */
export function nowAnswering(now) {
  if (now === null && answering) passOn();
  answering = now;
  showInvitation();
}

composer.addEventListener("click", ({ target }) => {
  if (!target.matches("[data-skip]")) return;
  passOn();
  nowAnswering(null);
  (composer.querySelector(".invitation:not([hidden]) [data-skip]") ?? document.querySelector("#prompt-panel h2"))?.focus({ preventScroll: true });
});
document.addEventListener("stepped", showInvitation);
