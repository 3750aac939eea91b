// The forms for characters, places, threads and scenes' titles.

import { act, newId, toast } from "../api.js";
import { fill } from "../forms.js";
import { recall, remember } from "../storage.js";
import { currentSeat } from "./editors.js";
import { withChange } from "./histories.js";
import { namesLike } from "./linking.js";

/**
 * One use of a form. `sent` is its first try at a new note, which may have been saved although no answer came.
 * `versions` has the history of each key that was ever changed, in which this use is the `source`.
 * @typedef {{key: string, place: string, was: string, source: string, versions?: Record<string, Record<string, number>>, changed?: string[], sent?: {id: string, move: object}, inherited?: boolean, busy?: boolean}} Visit
 */

const CONFLICT = 409;
const RENAMED = "Your prose keeps the name as you wrote it, and its links still lead here.";
/** @type {Map<HTMLFormElement, Visit>} */
const visits = new Map();

/** @param {object} one @param {object} other */
const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/** What is typed outlasts a reload, for the button that it was opened from. @param {HTMLFormElement} form */
function keepDraft(form) {
  const { key, was, sent, versions, changed } = visits.get(form);
  remember(key, JSON.stringify({ typed: fill(form, {}), was, sent, versions, changed }));
}

/** @param {HTMLFormElement} form @param {boolean} busy @param {string} status */
function showProgress(form, busy, status) {
  visits.get(form).busy = busy;
  for (const field of form.querySelectorAll("input, textarea")) field.readOnly = busy;
  form.querySelector("[role=status]").textContent = status;
}

/** @param {DOMStringMap} from */
function openNote({ dialog, fill: values, place = "", anothers }) {
  const form = document.querySelector(`#${dialog} form`);
  const key = `note ${location.pathname} ${dialog} ${place || (values === "{}" ? "" : values)}`;
  const draft = JSON.parse(recall(key));
  // A draft from an earlier release has no histories, and is saved by its words.
  const versions = draft ? draft.versions : (JSON.parse(document.getElementById("histories").dataset.json)[place] ?? {});
  visits.set(form, { key, place, was: draft?.was ?? values, source: newId().slice(0, 12), versions, changed: draft?.changed, sent: draft?.sent, inherited: Boolean(draft?.sent) });
  form.reset();
  for (const button of form.querySelectorAll("[data-erase], [data-becomes]")) button.hidden = !place || anothers !== undefined;
  for (const [name, value] of Object.entries({ ...JSON.parse(values), ...draft?.typed })) {
    const field = form.elements.namedItem(name);
    if (field) field[field.type === "checkbox" ? "checked" : "value"] = Array.isArray(value) ? value.join("\n") : (value ?? "");
  }
  showProgress(form, false, "");
  form.parentElement.showModal();
  noticeNamesake(form);
}

/**
 * Each try is later than the one before, even for a key that has been changed back, so a late one changes nothing.
 * @param {HTMLFormElement} form @param {number} place @param {Record<string, any>} move @param {Record<string, any>} was
 */
function amend(form, place, move, was) {
  const visit = visits.get(form);
  const { source, versions, changed = [] } = visit;
  visit.changed = Object.keys(move).filter((key) => key !== "seat" && key in was && (changed.includes(key) || !same(move[key], was[key])));
  for (const key of versions ? visit.changed : []) versions[key] = withChange(versions[key] ?? {}, source);
  keepDraft(form);
  return act({ do: "amend", place, move, was, versions: structuredClone(versions) });
}

/** Every try has the first one's id, so the note is made once. @param {HTMLFormElement} form @param {object} move */
async function addNote(form, move) {
  const visit = visits.get(form);
  // After a reload, other words may well be about someone else.
  if (!visit.sent || (visit.inherited && !same(visit.sent.move, move))) Object.assign(visit, { sent: { id: newId(), move }, inherited: false, versions: {}, changed: undefined });
  keepDraft(form);
  const { place } = await act({ do: "move", id: visit.sent.id, move });
  if (visit.changed || !same(visit.sent.move, move)) await amend(form, place, move, visit.sent.move);
}

/** @param {HTMLFormElement} form @param {Record<string, any>} [overrides] @param {string} [into] The kind that it is to become. */
async function saveNote(form, overrides, into) {
  const visit = visits.get(form);
  if (visit.busy) return;
  const move = { ...fill(form, { do: form.dataset.note, seat: currentSeat() }), ...overrides };
  if (move.card === "") move.card = null;
  showProgress(form, true, "Saving…");
  try {
    await (visit.place ? amend(form, Number(visit.place), move, JSON.parse(visit.was)) : addNote(form, move));
    if (into) await act({ do: "merge_entries", place: Number(visit.place), into });
  } catch (error) {
    // After a refused deletion the form is out of date, so it closes.
    if (visits.get(form) === visit && error.status !== CONFLICT) return showProgress(form, false, error.message);
    toast(error.message);
  }
  if (visits.get(form) === visit) closeNote(form);
}

/** Says if another entry has the name that is being typed. @param {HTMLFormElement} form */
async function noticeNamesake(form) {
  const [notice, field, visit] = [form.querySelector("[data-namesake]"), form.elements.namedItem("name"), visits.get(form)];
  if (!notice) return;
  const name = field.value;
  const { entries } = name.trim() ? await namesLike(name).catch(() => ({ entries: [] })) : { entries: [] };
  if (name !== field.value || visit !== visits.get(form)) return;
  const other = entries.find((each) => each.is_namesake && String(each.place) !== visit.place);
  const isRenamed = visit.place && name !== JSON.parse(visit.was).name;
  notice.hidden = !other && !isRenamed;
  notice.textContent = other ? `A ${other.kind} has this name too. If they are one and the same, open either and choose Merge.` : RENAMED;
}

/** @param {HTMLFormElement} form */
function closeNote(form) {
  if (visits.has(form)) remember(visits.get(form).key, null);
  visits.delete(form);
  form.parentElement.close();
}

document.addEventListener("click", ({ target }) => {
  const [button, form] = [target.closest("button"), target.closest("[data-note]")];
  if (button?.dataset.dialog) openNote(button.dataset);
  else if (form && button?.dataset.becomes) form.reportValidity() && saveNote(form, {}, button.dataset.becomes);
  else if (form && button?.matches("[data-close]")) closeNote(form);
  else if (form && button?.matches("[data-erase]") && confirm(`Delete this ${form.dataset.note.replace("scene_", "")}? You can bring it back, under Manage.`)) saveNote(form, { name: "", text: "" });
});

for (const form of document.querySelectorAll("[data-note]")) {
  const dialog = form.parentElement;
  // Escape, and a phone's Back, are easily pressed by mistake. If the browser closes it all the same, the draft stays.
  dialog.addEventListener("cancel", (event) => {
    const isTyped = visits.has(form) && recall(visits.get(form).key);
    if (isTyped && !confirm("Throw away what you have typed here?")) event.preventDefault();
    else closeNote(form);
  });
  dialog.addEventListener("close", () => dialog.open || visits.delete(form));
  form.addEventListener("input", () => visits.has(form) && keepDraft(form));
  form.elements.namedItem("name")?.addEventListener("input", () => visits.has(form) && noticeNamesake(form));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    saveNote(form);
  });
}

// A thread is one line, so Enter saves it, as it does a character's name.
document.querySelector("#thread textarea").addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.shiftKey) return;
  event.preventDefault();
  event.target.form.requestSubmit();
});
