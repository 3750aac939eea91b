// @ts-check
// The outer page. It stays for as long as the tab does, and keeps Python alive between the app's pages.

import { hasTables } from "./copies.js";
import { Frame } from "./frame.js";
import { keepHomeCopied } from "./home-copy.js";
import { whereToOpen } from "./last-table.js";
import { OwnPages } from "./own-pages.js";
import { ROOT } from "./release.js";
import { openKeptGames } from "./rooms/kept-games.js";
import { setRoomAside } from "./spare.js";
import { start } from "./starting.js";
import { clearTrouble, showTrouble } from "./trouble.js";
import { sendWaitingTap } from "./waiting-tap.js";

const codeHere = () => location.pathname.split("/t/").at(-1);
const fields = () => [...(frame.page?.document.querySelectorAll("textarea") ?? [])];

function unsentHere() {
  /** @type {{code: string, action: {text: string}}[]} */
  const unsent = Reflect.get(frame.page ?? {}, "unsent")?.() ?? [];
  return unsent.filter(({ code }) => code === codeHere());
}

const IN_HAND = [
  {
    label: "Download this game",
    name: "witchtable-record.json",
    read: () =>
      app.call("recordInHand", codeHere(), JSON.stringify(unsentHere())).catch(() => undefined),
  },
  {
    label: "Download what I am typing",
    name: "witchtable-unsaved.txt",
    read: () =>
      [...unsentHere().map(({ action }) => action.text), ...fields().map(({ value }) => value)]
        .filter(Boolean)
        .join("\n\n"),
  },
];

let askedToPersist = false;

function saved() {
  clearTrouble();
  homeCopy.saved();
  // Only now is there something to lose. Firefox puts the question to the player.
  // Where the answer is no, a browser that runs out of room erases the site, so none is set aside.
  if (!askedToPersist)
    navigator.storage
      ?.persist?.()
      .then(async (kept) => kept && setRoomAside())
      .catch(() => {});
  askedToPersist = true;
}

function deleted() {
  clearTrouble();
  homeCopy.deleted();
}

async function open() {
  const sentBack = /^#(\/.*)/.exec(location.hash)?.[1]; // by the host's page for an unknown address
  await sendWaitingTap(pages);
  await openKeptGames(pages);
  // A first visit's page is the home page of someone with no games, and can stay if that is so.
  // WebKit shows it again from memory on a later visit.
  const mayStay = !sentBack && document.querySelector("main");
  if (mayStay && !(await hasTables().catch(() => true))) return void (await app.isRunning());
  await frame.open(sentBack ? ROOT + sentBack.slice(1) : await whereToOpen());
  // A table's copy is brought up to date by its socket, and the home page has none.
  const isStale = (await app.isRunning()) && pages.isCopy && location.href === ROOT;
  const isInUse = frame.page?.document.querySelector("[data-working], :is(input, select):focus");
  if (isStale && !isInUse) await frame.reload();
}

if (location.href.startsWith(`${ROOT}index.html`)) history.replaceState(null, "", ROOT);
const storageFailed = (/** @type {string} */ cause) => showTrouble(cause, IN_HAND);
const app = start({ saved, deleted, storageFailed }, () => showTrouble("Stopped", IN_HAND));
const pages = new OwnPages(app);
const homeCopy = keepHomeCopied(pages);
const frame = new Frame(pages);
frame.takeCharge(window);
// Its workers were ended as it was left.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
open().then(() => document.documentElement.toggleAttribute("data-running", true));
