// @ts-check
// The manuscript: the writing line at its foot, and any paragraph of one's own that is tapped.
// An editor stands in for its paragraph until the journal shows the same words.

import { toast } from "../api.js";
import { beforeAnswering } from "../controls.js";
import { all, byId } from "../elements.js";
import { draftsHere, sendUnsent } from "../outbox.js";
import { offerBack } from "./bringing-back.js";
import { Editor, LONGEST } from "./editor.js";
import { currentTopic, nowAnswering } from "./invitations.js";
import { beginLink } from "./linking.js";
import { Paragraph, sendNow } from "./paragraph.js";

const CONTESTED = "This paragraph was also changed somewhere else. Both versions are kept.";
const EDITABLE = ".paragraph[data-text]:not([data-contested])";
/** A tap's click comes after the focus has moved, and must land on what was tapped. */
const LEAVING_MS = 300;
const TAKES_KEYS = ".editor, #bar, #coach, #making, input, select, textarea";

const composer = byId("composer");
/** Until then, a writer whom the story has overtaken may be in the middle of a sentence. */
const STILL_WRITING_MS = composer.matches("[data-shared]") ? 60_000 : 5_000;

/** @type {import("./editor.js").Keys} */
const KEYS = {
  Enter: (editor) => {
    const isAtTheEnd = editor.caret.from === editor.text.length;
    if (!isAtTheEnd || !isLast(editor)) return editor.insert("\n\n");
    finishLine();
    line.focus();
    return true;
  },
  "Mod-i": (editor) => editor.toggle("_"),
  "Mod-b": (editor) => editor.toggle("**"),
  "Shift-Enter": (editor) => editor.insert("\n"),
  Backspace: (editor) => (editor.caret.to === 0 ? joinToPrevious(editor) : editor.closeGap()),
  ArrowUp: (editor) => editor.isOnLine("first") && goToNeighbour(editor, -1),
  ArrowDown: (editor) => editor.isOnLine("last") && goToNeighbour(editor, 1),
  Escape: (editor) => editor !== line && focusWritingLine(),
};

/** @param {string} text */
const stateOf = (text) => Editor.stateOf(text, KEYS, typed);
const line = new Editor(stateOf(""), "Write what happens");
const editors = new Set([line]);
/** The one that has the caret, or gets it back when a tray closes. */
let current = line;
/** Those whose paragraph an update has had the chance to show. @type {WeakSet<Paragraph>} */
const shown = new WeakSet();
/** Those that the journal has had, as they are now. @type {WeakSet<Paragraph>} */
const arrived = new WeakSet();
/** @type {WeakSet<Paragraph>} */
const warned = new WeakSet();
/** The timer that runs from the last key on the writing line. */
let stillWriting = 0;

/** @returns {number} The witch being played. */
export const currentSeat = () =>
  Number(composer.querySelector("[data-seat]")?.getAttribute("data-seat"));

/** @returns {boolean} Whether there is one on this page. */
export function focusWritingLine() {
  if (composer.checkVisibility()) line.focus();
  return composer.checkVisibility();
}

/** @param {Editor} editor @param {Record<string, number | string>} [picked] */
function typed(editor, picked) {
  if (!editor.paragraph || (editor === line && !editor.paragraph.draft.version)) {
    // What is begun while a move of one's own is on its way comes after that move.
    const seen = all("[data-prompt][aria-busy]")[0] ? undefined : Number(composer.dataset.position);
    editor.paragraph = new Paragraph({ seat: currentSeat(), topic: currentTopic(), seen });
    nowAnswering(currentTopic());
  }
  if (editor === line) {
    clearTimeout(stillWriting);
    stillWriting = setTimeout(stopWriting, STILL_WRITING_MS);
  }
  if (editor.text.trim() || editor.paragraph.draft.version)
    editor.paragraph.type(editor.text, picked);
  shown.delete(editor.paragraph);
  arrived.delete(editor.paragraph);
  editor.showStatus(true);
}

/** @param {number | null} place */
const blockAt = (place) => document.getElementById(`at-${place}`)?.closest("[data-region]");

/** Its words may reach the journal before the answer that says where. @param {Paragraph} paragraph */
function printed(paragraph) {
  const own = document.querySelector(`.paragraph[data-seen*='"${paragraph.source}"']`);
  if (own) paragraph.standsAt(Number(own.id.slice("at-".length)));
  const found = document.getElementById(`at-${paragraph.draft.place}`);
  return found?.dataset.text ? found : null;
}

/** @param {HTMLElement} element One's own paragraph, as the journal has it. */
function wordsOf({ dataset: { text = "", version = "", seen = "" } }) {
  return { text: JSON.parse(text), version: JSON.parse(version), seen: JSON.parse(seen) };
}

/** @param {HTMLElement} element */
const namesIn = (element) =>
  [...new Set(all(".prose .name", element).map((each) => each.textContent))].filter(Boolean);

/** @param {Editor} editor @param {Paragraph} paragraph @returns {boolean} Whether it is done with. */
function follow(editor, paragraph) {
  const element = printed(paragraph);
  if (!element && arrived.has(paragraph)) {
    // It was deleted somewhere else, so it is no longer there to call "Saved".
    if (editor === line) clearLine();
    if (editor === current) current = line;
  }
  if (!element) return paragraph.isSaved && (paragraph.isBlank || shown.has(paragraph));
  const { text, version, seen } = wordsOf(element);
  editor.underline(namesIn(element));
  if (!paragraph.isSaved || !paragraph.isIn(seen)) return false;
  shown.add(paragraph);
  arrived.add(paragraph);
  if (paragraph.isIn(version) && !editor.view.composing) {
    editor.replace(text);
    paragraph.adopt(text, version);
  }
  if (element.matches("[data-contested]") && !warned.has(paragraph)) {
    warned.add(paragraph);
    toast(CONTESTED);
  }
  return true;
}

function matchTheJournal() {
  for (const editor of editors) {
    const isDone = editor.paragraph && follow(editor, editor.paragraph);
    editor.showStatus();
    if (!isDone || editor === current || editor === line) continue;
    editors.delete(editor);
    editor.remove();
  }
  const covered = [...editors].map((each) => blockAt(each.paragraph?.draft.place ?? null));
  for (const block of document.querySelectorAll("[data-order] > [data-region]")) {
    block.toggleAttribute("hidden", covered.includes(block));
  }
}

/**
 * Call it after each update. The socket works, so whatever is saved is in the journal or gone.
 * @param {number} position
 */
export function followUpdate(position) {
  composer.dataset.position = String(position);
  for (const { paragraph } of editors) if (paragraph?.isSaved) shown.add(paragraph);
  matchTheJournal();
  if (!stillWriting || !document.hasFocus()) stopWriting();
}

/** If the story has gone on somewhere else, the line's paragraph goes up to where it belongs. */
function stopWriting() {
  stillWriting = 0;
  const place = line.paragraph?.draft.place ?? null;
  const last = all("#journal > [data-region^=block-]").at(-1);
  if (place === null || !last) return;
  const [own, lastPlace] = [blockAt(place), Number(last.dataset.region?.slice("block-".length))];
  if (own ? own !== last : lastPlace > place) finishLine();
}

/** @param {Paragraph} paragraph */
function open(paragraph, state = stateOf(paragraph.draft.text)) {
  const editor = Object.assign(new Editor(state, "This paragraph"), { paragraph });
  const { place, after, topic } = paragraph.draft;
  const block = blockAt(place) ?? blockAt(after);
  const shelf = document.querySelector(`[data-order="order_${CSS.escape(topic)}"]`);
  const label = printed(paragraph)?.querySelector(".author");
  if (label) editor.element.prepend(label.cloneNode(true));
  if (block) block.after(editor.element);
  else (shelf ?? byId("unsent")).append(editor.element);
  editors.add(editor);
  return editor;
}

/** @param {HTMLElement} element */
function openPrinted(element) {
  const [{ text, version }, topic] = [wordsOf(element), element.dataset.answers];
  const [place, seat] = [Number(element.id.slice("at-".length)), Number(element.dataset.seat)];
  return open(new Paragraph({ place, seat, text, version, topic }));
}

/** @param {Editor} editor */
function makeCurrent(editor) {
  if (editor === current) return editor;
  if (current !== line && current.paragraph?.isCut) offerBack(current.paragraph);
  current = editor;
  matchTheJournal();
  return editor;
}

/** The line itself never leaves the page or loses the focus, so a phone's keyboard stays up. */
function finishLine() {
  const { paragraph, view } = line;
  if (!paragraph) return;
  if (paragraph.isCut) offerBack(paragraph);
  open(paragraph, view.state);
  clearLine(!paragraph.isBlank);
  matchTheJournal();
}

function clearLine(hasAnswered = false) {
  line.paragraph = null;
  line.view.setState(stateOf(""));
  line.underline([]);
  nowAnswering(null, hasAnswered);
}

/** @param {Editor} editor @param {-1 | 1} way @param {string} selector */
function neighbourOf({ element }, way, selector) {
  const blocks = element.closest(".page, .shelf")?.querySelectorAll(`.editor, ${selector}`) ?? [];
  const visible = [...blocks].filter((each) => each.checkVisibility());
  return /** @type {HTMLElement | undefined} */ (visible[visible.indexOf(element) + way]);
}

/** @param {HTMLElement | undefined} element */
function editorFor(element) {
  const editor = [...editors].find((each) => each.element === element);
  return editor ?? (element?.matches(EDITABLE) ? openPrinted(element) : undefined);
}

/** @param {Editor} editor @returns {boolean} Whether nothing is written after it. */
function isLast(editor) {
  return (
    editor === line ||
    (neighbourOf(editor, 1, ".paragraph, .moment") === line.element && !line.text)
  );
}

/** @param {Editor} editor @param {-1 | 1} way */
function goToNeighbour(editor, way) {
  const next = editorFor(neighbourOf(editor, way, EDITABLE));
  if (next) makeCurrent(next);
  next?.focus(way < 0 ? next.text.length : 0);
  return Boolean(next);
}

/** @param {Paragraph} paragraph @returns {Record<string, number | string>} What its names mean. */
const linksOf = (paragraph) => ({
  ...JSON.parse(printed(paragraph)?.dataset.links ?? "{}"),
  ...paragraph.draft.links,
});

/** @param {Paragraph} first @param {Paragraph} second @returns {string} Nothing, if they can be. */
function whyNotJoined(first, second) {
  const [one, other, links] = [first.draft, second.draft, linksOf(first)];
  const [name] =
    Object.entries(linksOf(second)).find(([key, it]) => (links[key] ?? it) !== it) ?? [];
  if (other.topic && other.topic !== one.topic) return "this one answers a question of its own";
  if (other.seat !== one.seat) return "they belong to different witches";
  if (one.text.length + other.text.length + 2 > LONGEST) return "together they are too long";
  return name ? `“${name}” means something else in each` : "";
}

/** @param {Editor} editor */
function joinToPrevious(editor) {
  const { paragraph, text } = editor;
  const previous = editorFor(neighbourOf(editor, -1, ".paragraph, .moment"));
  if (!previous?.paragraph) return false;
  const reason = text && paragraph && whyNotJoined(previous.paragraph, paragraph);
  if (reason) {
    toast(`These paragraphs stay apart, because ${reason}.`);
    matchTheJournal();
    return true;
  }
  makeCurrent(previous).focus(previous.text.length);
  if (!text || !paragraph) return true;
  previous.append(text);
  typed(previous, linksOf(paragraph));
  paragraph.moveAway();
  arrived.delete(paragraph);
  editor.replace("");
  if (editor === line) finishLine();
  return true;
}

/** @param {MouseEvent} event */
function tapped({ target, clientX: x, clientY: y }) {
  if (!(target instanceof HTMLElement)) return;
  const button = target.closest("button");
  const element = target.closest(EDITABLE);
  if (button?.matches("[data-link]")) {
    current.focus();
    beginLink(current.view);
  } else if (button?.matches("[data-write-after], [data-write-note]")) {
    const { writeAfter, topic = "" } = button.dataset;
    const after = writeAfter ? Number(writeAfter) : null;
    makeCurrent(open(new Paragraph({ seat: currentSeat(), after, topic }))).focus();
  } else if (
    element instanceof HTMLElement &&
    !target.closest("a") &&
    getSelection()?.isCollapsed
  ) {
    const editor = makeCurrent(openPrinted(element));
    editor.focus(editor.view.posAtCoords({ x, y }) ?? editor.text.length);
  } else if (target === composer) line.focus(line.text.length);
}

/** @param {FocusEvent} event */
function focused({ target }) {
  if (!(target instanceof HTMLElement)) return;
  const editor = [...editors].find((each) => each.element.contains(target));
  if (editor) makeCurrent(editor);
}

function leaveIfLeft() {
  const focus = document.activeElement;
  const isAtHand = current.element.contains(focus) || focus?.closest("#bar");
  if (document.hasFocus() && !isAtHand) makeCurrent(line);
}

/** @param {KeyboardEvent} event */
function pressed(event) {
  const { key, target, ctrlKey, metaKey, altKey } = event;
  if (!(target instanceof HTMLElement)) return;
  if (key === "Enter" && target.dataset.text) {
    event.preventDefault();
    const editor = makeCurrent(openPrinted(target));
    editor.focus(editor.text.length);
  }
  // Someone who types on after a roll or a title is writing, whatever has taken the focus.
  const isLetter = /^[\p{L}"“[*]$/u.test(key) && !(ctrlKey || metaKey || altKey);
  const isInPage = target.matches("body, .page *") && !target.closest(TAKES_KEYS);
  // A dialog that has just closed may keep the focus until the next frame.
  const isLeftBehind = target.matches("dialog:not([open]) *");
  if ((isLetter || key === "Escape") && (isInPage || isLeftBehind)) focusWritingLine();
}

byId("writing-line").replaceWith(Object.assign(line.element, { id: "writing-line" }));
document.addEventListener("click", tapped);
document.addEventListener("keydown", pressed);
document.addEventListener("focusin", focused);
document.addEventListener("focusout", () => setTimeout(leaveIfLeft, LEAVING_MS));
document.addEventListener("draft answered", (event) => {
  for (const { paragraph } of editors) paragraph?.hear(/** @type {CustomEvent} */ (event).detail);
  matchTheJournal();
});
document.addEventListener("visibilitychange", () => sendNow().catch(() => {}));
// So that what was written at one step of an aftermath is not taken for the answer to the next.
document.addEventListener("stepped", finishLine);
// The last words come before the end, and the epilogue before the story goes on.
document.addEventListener("acted", (event) => {
  if (/** @type {CustomEvent} */ (event).detail.action.move?.do === "close") finishLine();
});
// So that what was written before a roll stands before it, and what is written next comes after.
beforeAnswering.push(() => {
  finishLine();
  return sendNow();
});

for (const draft of draftsHere()) open(Paragraph.resumed(draft));
matchTheJournal();
sendUnsent();
