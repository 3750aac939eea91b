// @ts-check
// The story's page: live updates that leave the editors, the focus and the scroll position alone.

import { announce } from "../announce.js";
import { toast } from "../api.js";
import { isTeaching, refreshCoach } from "../coach.js";
import { restoreDrafts } from "../drafts.js";
import { all } from "../elements.js";
import { stayLive } from "../live.js";
import { pressOver, replaceRegions } from "../regions.js";
import { takeNews } from "../restoring.js";
import { recall, remember } from "../storage.js";
import { refreshBar } from "./bar.js";
import { sendCorrections } from "./corrections.js";
import { focusWritingLine, followUpdate } from "./editors.js";
import "./falling.js";
import { showInvitation } from "./invitations.js";
import "./making.js";
import { showPassage } from "./passages.js";
import { refreshRealDice } from "./real-dice.js";
import * as scrolling from "./scrolling.js";
import "./search.js";
import { currentQuestion, showStep } from "./steps.js";

const RECAP_AFTER_MS = 60 * 60 * 1000;
const recap = /** @type {HTMLElement} */ (document.getElementById("recap"));
const hasKeys = matchMedia("(hover: hover)").matches;
let isFirstUpdate = true;

const isTyping = () => Boolean(document.activeElement?.closest(".editor:not(.empty), dialog"));

/** @param {HTMLElement} holder @param {string[]} order @returns {HTMLElement[]} The blocks that are new. No other is ever moved. */
function orderBlocks(holder, order) {
  const present = new Map(all("[data-region]", holder).map((it) => [it.dataset.region ?? "", it]));
  const gone = [...present].filter(([name]) => !order.includes(name)).map(([, block]) => block);
  const above = gone.filter((block) => block.getBoundingClientRect().bottom < 0);
  scrolling.holdingTheFoot(() => {
    for (const block of above) block.remove();
  });
  for (const block of gone) block.remove();
  const added = [];
  /** @type {HTMLElement | null} */
  let next = null;
  for (const name of order.toReversed()) {
    const block = present.get(name) ?? document.createElement("div");
    if (!present.has(name)) {
      block.dataset.region = name;
      added.unshift(holder.insertBefore(block, next));
    }
    next = block;
  }
  return added;
}

function refreshControls() {
  refreshBar();
  showStep();
  showInvitation();
  sendCorrections();
}

function showEnding() {
  const heading = document.getElementById("ending-title");
  heading?.focus({ preventScroll: true });
  heading?.scrollIntoView({ block: "start" });
}

/** After a move the cursor is waiting, unless there is something to choose or to enter first. */
function focusWhatIsNext() {
  const question = currentQuestion();
  if (isTyping() || document.activeElement?.closest("#side, .real-entry")) return;
  if (question) question.focus({ preventScroll: true });
  // A phone's keyboard would push a lesson's coach out of sight.
  else if (hasKeys || (scrolling.newsFitsAboveKeyboard() && !isTeaching())) focusWritingLine();
}

/** @param {import("../live.js").Update} update */
async function show({ regions, position }) {
  await pressOver();
  const isAsked = "prompt_panel" in regions || "bar" in regions;
  const answered = isAsked && all("[data-prompt][aria-busy], #typed-chance:focus").length > 0;
  const isFollowing = scrolling.isAtTheFoot() && !isTyping();
  const holdStill = scrolling.steadyEditor();
  const added = all("[data-order]").flatMap((holder) => {
    const order = regions[holder.dataset.order ?? ""];
    return order === undefined ? [] : orderBlocks(holder, order.split(" ").filter(Boolean));
  });
  replaceRegions(regions);
  followUpdate(position);
  restoreDrafts();
  refreshControls();
  holdStill();
  if (isAsked) refreshRealDice(answered);
  if (!isFirstUpdate) tellOf(added, answered, isFollowing && isAsked);
  isFirstUpdate = false;
  refreshCoach();
}

/** @param {HTMLElement[]} added @param {boolean} answered @param {boolean} isFollowing */
function tellOf(added, answered, isFollowing) {
  const news = added.filter((block) => !block.querySelector(".paragraph[data-text], .notes"));
  // biome-ignore lint/performance/useDomNodeTextContent: what is folded away must not be read out.
  for (const block of news) announce(block.innerText);
  if (news.some(({ dataset }) => dataset.region === "ending") && !isTyping()) return showEnding();
  if (answered) recap.hidden = true;
  if (answered || isFollowing) scrolling.followTheStory();
  if (answered || (isFollowing && document.activeElement === document.body)) focusWhatIsNext();
}

/** It would otherwise stand between two paragraphs, and quote the one that is being typed. */
function putRecapAway() {
  if (recap.hidden) return;
  const holdStill = scrolling.steadyEditor();
  recap.hidden = true;
  holdStill();
}

function offerRecap() {
  const key = `visited ${location.pathname}`;
  const isRecent = Date.now() - Number(recall(key)) < RECAP_AFTER_MS;
  const isElsewhere = Boolean(location.search) || all("[data-stage=asking]").length > 0;
  recap.hidden = isRecent || isElsewhere || !recap.textContent?.trim();
  const stamp = () => remember(key, String(Date.now()));
  stamp();
  for (const sign of ["acted", "action saved"]) document.addEventListener(sign, stamp);
}

/** Once the story goes on, a reload must not lead back to a passage that was looked up. */
function forgetPassage() {
  if (location.hash) history.replaceState(history.state, "", location.pathname + location.search);
  document.body.dataset.movedOn = "";
}

function arrive() {
  const address = new URL(location.href);
  if (!showPassage() && !address.searchParams.has("at")) {
    scrolling.followTheStory();
    const isWaiting = all("#coach, #prompt-panel h2, #typed-chance:focus").some(
      (it) => it.offsetHeight,
    );
    if (hasKeys && !isWaiting) focusWritingLine();
  }
  if (document.getElementById("composer")?.hidden) return;
  // The last page stays the last, however much is written before the socket next connects.
  address.searchParams.delete("at");
  history.replaceState(history.state, "", address);
}

for (const sign of ["stepped", "notice shown"])
  document.addEventListener(sign, scrolling.followTheStory);
document.addEventListener("action saved", forgetPassage);
document.addEventListener("paragraph typed", putRecapAway);
addEventListener("hashchange", () => delete document.body.dataset.movedOn);
history.scrollRestoration = "manual";
offerRecap();
refreshControls();
refreshRealDice(true);
arrive();
refreshCoach();
stayLive(show);
for (const news of takeNews()) toast(news);
