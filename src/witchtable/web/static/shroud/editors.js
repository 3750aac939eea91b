// The editors: the composer at the foot of the journal, and any opened on an earlier paragraph.

import { sleep, toast } from "../api.js";
import { beforeAnswering } from "../controls.js";
import { Paragraph } from "./paragraph.js";

const ABANDONED_MS = 10_000;
const SAID = { saving: "Saving…", saved: "Saved", forked: "Saved", failed: "Not saved yet. It is kept on this device." };

const journal = document.getElementById("journal");
const composer = document.getElementById("composer");
/** @type {Map<HTMLElement, Paragraph>} */
const editors = new Map();
let handover = Promise.resolve();

/** @returns {number} The witch being played. */
export const currentSeat = () => Number(composer.querySelector("[data-seat]").dataset.seat);

/** @param {number} place @returns {HTMLElement | null | undefined} */
const blockAt = (place) => document.getElementById(`at-${place}`)?.closest("[data-region]");

/** @param {Paragraph} paragraph @returns {string | undefined} The text that the journal shows for it. */
function liveText({ place }) {
  const json = document.getElementById(`at-${place}`)?.dataset.text;
  return json && JSON.parse(json);
}

/** @param {Paragraph} paragraph */
const changedElsewhere = (paragraph) => liveText(paragraph) !== undefined && !paragraph.sent.has(liveText(paragraph));

/** A paragraph's editor stands in for it, unless that would hide what was written somewhere else. */
export function hideEditedBlocks() {
  const composing = editors.get(composer);
  if (composing?.saved && changedElsewhere(composing)) return void finishComposing();
  const edited = [...editors.values()].filter((each) => !changedElsewhere(each)).map(({ place }) => `block-${place}`);
  for (const block of journal.querySelectorAll("[data-region]")) block.hidden = edited.includes(block.dataset.region);
}

/** @returns {Promise<unknown>} Once each paragraph knows its place, so that none shows twice. */
export const editorsSettled = () => Promise.all([...editors.values()].filter(({ place }) => place === null).map(({ idle }) => idle));

/** The tab's history entry remembers what is open in it, so that a reload opens the same. */
function noteWhatIsOpen() {
  const open = [...editors].map(([editor, { id }]) => ({ id, inline: editor !== composer }));
  if (JSON.stringify(history.state?.open) !== JSON.stringify(open)) history.replaceState({ open }, "");
}

/** @param {HTMLTextAreaElement} field */
function grow(field) {
  if (CSS.supports("field-sizing", "content")) return;
  field.style.height = "auto";
  field.style.height = `${field.scrollHeight + 2}px`;
}

/** @param {string} status */
function warnOfFork(status) {
  if (status === "forked") toast("This paragraph was also changed somewhere else. Both versions are kept.");
}

/** @param {HTMLElement} editor @param {Paragraph} paragraph */
function attach(editor, paragraph) {
  const field = editor.querySelector("textarea");
  editors.set(editor, paragraph);
  if (field.value !== paragraph.text) field.value = paragraph.text;
  grow(field);
  paragraph.onStatus = (status, error) => {
    warnOfFork(status);
    if (editors.get(editor) !== paragraph) return;
    editor.querySelector("[role=status]").textContent = `${SAID[status]} ${error?.status ? error.message : ""}`.trim();
    hideEditedBlocks();
  };
  noteWhatIsOpen();
  hideEditedBlocks();
}

/** @param {Paragraph} paragraph @returns {HTMLElement} */
function openInline(paragraph) {
  const editor = document.getElementById("inline-editor").content.firstElementChild.cloneNode(true);
  (blockAt(paragraph.place ?? paragraph.after) ?? journal).after(editor);
  attach(editor, paragraph);
  return editor;
}

/** @param {HTMLElement} editor */
function release(editor) {
  editors.delete(editor);
  noteWhatIsOpen();
  hideEditedBlocks();
}

/** The composer is free again at once, so that whatever is typed next is a new paragraph. */
async function finishComposing() {
  const [paragraph, field] = [editors.get(composer), composer.querySelector("textarea")];
  if (!paragraph) return;
  field.value = composer.querySelector("[role=status]").textContent = "";
  grow(field);
  release(composer);
  const finishing = paragraph.finish();
  // One tick more lets the move that ended this paragraph go ahead of the next one.
  handover = finishing.catch(() => {}).then(() => sleep(0));
  try {
    await finishing;
  } catch (error) {
    if (editors.has(composer)) openInline(paragraph);
    else attach(composer, paragraph);
    paragraph.onStatus("failed", error);
    throw error;
  }
}

/** @param {HTMLElement} editor */
async function finish(editor) {
  if (editor === composer) return finishComposing();
  const paragraph = editors.get(editor);
  await paragraph.finish();
  const hadFocus = editor.contains(document.activeElement);
  release(editor);
  editor.remove();
  if (hadFocus) blockAt(paragraph.place ?? paragraph.after)?.querySelector(".aside")?.focus();
}

/** @param {HTMLElement} editor */
async function erase(editor) {
  const paragraph = editors.get(editor);
  if (paragraph.text.trim() && !confirm("Delete this paragraph for good?")) return;
  paragraph.type((editor.querySelector("textarea").value = ""));
  await finish(editor);
}

/** @param {HTMLElement} button */
function openFrom(button) {
  const { edit, writeAfter } = button.dataset;
  const { seat, text } = button.parentElement.dataset;
  const from = edit ? { place: Number(edit), seat: Number(seat), text: JSON.parse(text) } : { after: Number(writeAfter), seat: currentSeat() };
  openInline(new Paragraph(from)).querySelector("textarea").focus();
}

/** @param {Paragraph} paragraph @returns {Paragraph} With nothing unsent, the server's text is the later one. */
function upToDate(paragraph) {
  const text = liveText(paragraph);
  return paragraph.saved && text ? new Paragraph({ ...paragraph, text, was: [text] }) : paragraph;
}

function reopen() {
  for (const { id, inline } of history.state?.open ?? []) {
    const paragraph = Paragraph.recalled(id);
    if (!paragraph) continue;
    const current = upToDate(paragraph);
    const editor = inline || composer.hidden ? openInline(current) : composer;
    if (editor === composer) attach(composer, current);
    editor.querySelector("textarea").focus({ preventScroll: true });
    current.keep();
    current.save().catch(() => {});
  }
}

/** Sends what a closed tab never managed to. If that is refused, it is put before the player. */
function rescue() {
  for (const paragraph of Paragraph.abandoned(ABANDONED_MS)) {
    if ([...editors.values()].some(({ id }) => id === paragraph.id)) continue;
    paragraph.onStatus = warnOfFork;
    paragraph.finish().catch((error) => error.status < 500 && openInline(paragraph).querySelector("textarea").focus());
  }
}

/** @param {Promise<unknown>} job */
const reporting = (job) => job.catch((error) => toast(error.message));

document.addEventListener("input", ({ target }) => {
  const editor = target.closest(".editor");
  if (!editor) return;
  const text = target.value;
  if (!editors.has(editor)) attach(editor, Object.assign(new Paragraph({ seat: currentSeat(), text, was: [""] }), { idle: handover }));
  editors.get(editor).type(text);
  noteWhatIsOpen(); // following a link within the page starts a new history entry
  grow(target);
});

document.addEventListener("click", ({ target }) => {
  const [button, editor] = [target.closest("button"), target.closest(".editor")];
  if (button?.matches("[data-edit], [data-write-after]")) openFrom(button);
  else if (editor && button) reporting("erase" in button.dataset ? erase(editor) : finish(editor));
});

document.addEventListener("keydown", (event) => {
  const editor = event.target.closest(".editor");
  if (editor && event.key === "Enter" && (event.ctrlKey || event.metaKey)) reporting(finish(editor));
});

document.addEventListener("visibilitychange", () => editors.forEach((paragraph) => paragraph.save().catch(() => {})));
addEventListener("pagehide", () => editors.forEach((paragraph) => paragraph.keep()));

// So that what was written before a roll stands before it, and what is written next comes after.
beforeAnswering.push(finishComposing);
reopen();
rescue();
setTimeout(rescue, ABANDONED_MS);
