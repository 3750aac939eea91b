// A shared device. The table decides what may be seen; this takes it off the page without waiting for the network.

import { act } from "../api.js";
import { all, byId, onTap } from "../elements.js";
import { replaceRegions } from "../regions.js";
import { dropPick } from "./choosing.js";
import { stopLooking } from "./closer.js";
import { putInspectorAway } from "./inspector.js";
import { showMarks } from "./marks.js";
import { closeSide } from "./side.js";

const sheet = document.querySelector('[data-region="sheet"]');

/** The regions as the table last sent them. A page always arrives with no secret in it. @type {Record<string, string>} */
const latest = sheet ? Object.fromEntries(all("[data-region]").map((each) => [each.dataset.region, each.innerHTML])) : {};
let lastPublic = { ...latest };
/** Secrets are shown only on the page where the cover was tapped. */
let tapped = false;
let showsSecrets = false;
let mustCover = true;

const isHeld = () => Boolean(latest.sheet?.includes("<div data-held"));

/** @returns {boolean} Whether the table's news must stay off this page. */
export const isCovered = () => isHeld() && !showsSecrets;

export function openSheet() {
  const dialog = sheet?.querySelector("dialog:not([data-opened])");
  if (!dialog) return;
  dialog.dataset.opened = "";
  if (dialog.matches(".cover")) dialog.show();
  else dialog.showModal();
}

function changeHands() {
  if (showsSecrets === (isHeld() && tapped)) return;
  showsSecrets = tapped = !showsSecrets;
  for (const id of ["ticker", "announcer", "stage", "toasts"]) byId(id).replaceChildren();
  stopLooking();
  replaceRegions(showsSecrets ? latest : lastPublic);
  dropPick();
  putInspectorAway();
  showMarks();
  closeSide();
  byId("tab-talk").click();
  byId("prompt-panel").focus({ preventScroll: true });
  scrollTo({ top: 0 });
}

function coverIfLeft() {
  if (mustCover && isCovered()) act({ do: "cover" }).catch(() => (mustCover = true));
  mustCover = false;
}

/** @param {Record<string, string>} regions An update, before it is acted out. */
export function follow(regions) {
  if (!sheet) return;
  if (regions.sheet === latest.sheet) delete regions.sheet; // a new connection sends it again
  Object.assign(latest, regions);
  if (!isHeld()) lastPublic = { ...latest };
  changeHands();
  coverIfLeft();
}

/** Whoever next wakes the phone, or goes back to this page, may be someone else. */
function leave() {
  if (!tapped) return;
  [tapped, mustCover] = [false, true];
  changeHands();
  openSheet();
  if (isHeld()) coverIfLeft();
}

/** @param {() => void} redrawn */
export function watchTheCover(redrawn) {
  if (!sheet) return;
  onTap("[data-show-cover]", () => sheet.querySelector("dialog").show());
  onTap("[data-hold]", () => ([tapped, mustCover] = [true, false]));
  // If another tab had it uncovered already, the table has no news to send.
  document.addEventListener("acted", ({ detail }) => {
    if (detail.action.do !== "hold" || !isCovered()) return;
    changeHands();
    redrawn();
  });
  document.addEventListener("visibilitychange", () => document.hidden && leave());
  addEventListener("pagehide", leave);
}
