// @ts-check
// A paragraph that can be typed in, where it stands in the page. CodeMirror does the editing.

import { announce } from "../announce.js";
import { Refusal, toast } from "../api.js";
import { linking } from "./linking.js";
import { knownNames, markup } from "./markup.js";
import * as cm from "./vendor/codemirror.js";
import { roomAroundCaret } from "./writing-room.js";

/** @typedef {import("./paragraph.js").Paragraph} Paragraph */
/** @typedef {Record<string, (editor: Editor) => boolean>} Keys What a key does. With false, the usual. */

export const LONGEST = Number(document.getElementById("composer")?.dataset.longest);
const TOO_LONG = `A paragraph can hold ${LONGEST.toLocaleString("en")} characters. Paste that in smaller parts.`;
const UNTYPED = [cm.Transaction.remote.of(true), cm.Transaction.addToHistory.of(false)];

/** @param {Paragraph} paragraph */
function statusOf({ failure, isSaved, isKept, draft }) {
  if (!failure) return isSaved && draft.text.trim() ? "Saved" : "";
  // On a device, it is the device's own storage that has failed.
  const kept = isKept && !("outerPage" in window) ? " It is kept on this device." : "";
  return `Not saved yet.${kept} ${failure instanceof Refusal ? failure.message : ""}`.trim();
}

/** @param {cm.Transaction} change */
function fits({ docChanged, newDoc }) {
  if (!docChanged || newDoc.length <= LONGEST || [...newDoc.toString()].length <= LONGEST)
    return true;
  toast(TOO_LONG);
  return false;
}

export class Editor {
  /** @type {WeakMap<cm.EditorView, Editor>} */
  static #ofView = new WeakMap();
  /** Null while nothing has been typed in the writing line. @type {Paragraph | null} */
  paragraph = null;
  element = Object.assign(document.createElement("div"), { className: "editor" });
  #status = Object.assign(document.createElement("small"), { className: "save-status" });
  #names = "";

  /**
   * @param {string} text
   * @param {Keys} keys
   * @param {(editor: Editor, picked?: Record<string, number | string>) => void} onType
   */
  static stateOf(text, keys, onType) {
    /** @param {cm.EditorView} view */
    const editorOf = (view) => /** @type {Editor} */ (Editor.#ofView.get(view));
    const ownKeys = Object.entries(keys).map(([key, job]) => ({
      key,
      run: (/** @type {cm.EditorView} */ view) => job(editorOf(view)),
    }));
    const extensions = [
      linking((view, picked) => onType(editorOf(view), picked)),
      cm.keymap.of([...ownKeys, ...cm.standardKeymap, ...cm.historyKeymap]),
      cm.history(),
      markup,
      cm.EditorState.changeFilter.of(fits),
      cm.EditorView.lineWrapping,
      cm.EditorView.perLineTextDirection.of(true),
      cm.EditorView.scrollMargins.of(roomAroundCaret),
      cm.EditorView.contentAttributes.of({
        spellcheck: "true",
        autocorrect: "on",
        autocapitalize: "sentences",
      }),
      cm.EditorView.updateListener.of(({ view, docChanged, transactions }) => {
        const isTyped = !transactions.some((each) => each.annotation(cm.Transaction.remote));
        if (docChanged && isTyped) onType(editorOf(view));
      }),
    ];
    return cm.EditorState.create({ doc: text, extensions });
  }

  /** @param {cm.EditorState} state @param {string} label */
  constructor(state, label) {
    this.view = new cm.EditorView({ state, parent: this.element });
    this.view.contentDOM.ariaLabel = label;
    this.element.append(this.#status);
    Editor.#ofView.set(this.view, this);
  }

  get text() {
    return this.view.state.doc.toString();
  }

  get caret() {
    return this.view.state.selection.main;
  }

  /** @param {number} [at] By default the caret stays where it is. */
  focus(at) {
    this.view.focus();
    this.view.dispatch({
      selection: at === undefined ? undefined : { anchor: at },
      scrollIntoView: true,
    });
  }

  /** @param {string} text */
  insert(text) {
    this.view.dispatch(this.view.state.replaceSelection(text), {
      scrollIntoView: true,
      userEvent: "input",
    });
    return true;
  }

  /** Puts these marks round what is selected, or takes them off. @param {string} marks */
  toggle(marks) {
    const [{ from, to }, { length }] = [this.caret, marks];
    const isOn = this.text.endsWith(marks, from) && this.text.startsWith(marks, to);
    const changes = isOn
      ? [from - length, to].map((at) => ({ from: at, to: at + length }))
      : [from, to].map((at) => ({ from: at, insert: marks }));
    const shift = isOn ? -length : length;
    this.view.dispatch({ changes, selection: { anchor: from + shift, head: to + shift } });
    return true;
  }

  /** @returns {boolean} Whether the caret began a paragraph, which now goes on from the last. */
  closeGap() {
    const { from, empty } = this.caret;
    if (!empty || !this.text.endsWith("\n\n", from)) return false;
    this.view.dispatch({ changes: { from: from - 2, to: from }, userEvent: "delete" });
    return true;
  }

  /** Goes on with the next paragraph's words. Undo parts the two, and takes none away. @param {string} text */
  append(text) {
    const end = this.text.length;
    const changes = { from: end, insert: `\n\n${text}` };
    this.view.dispatch({ changes, selection: { anchor: end + 2 }, annotations: UNTYPED });
    this.closeGap();
  }

  /** Shows words that were saved somewhere else. @param {string} text */
  replace(text) {
    const selection = { anchor: Math.min(this.caret.head, text.length) };
    const changes = { from: 0, to: this.view.state.doc.length, insert: text };
    if (text !== this.text) this.view.dispatch({ changes, selection, annotations: UNTYPED });
  }

  /** @param {string[]} names */
  underline(names) {
    if (this.view.composing || this.#names === String(names)) return;
    this.#names = String(names);
    this.view.dispatch({ effects: knownNames.of(names) });
  }

  /** @param {"first" | "last"} edge @returns {boolean} Whether the caret is on that line, as it wraps. */
  isOnLine(edge) {
    const { view, caret } = this;
    const end = view.coordsAtPos(edge === "first" ? 0 : view.state.doc.length);
    const here = view.coordsAtPos(caret.head, caret.assoc || 1);
    return caret.empty && (!end || !here || Math.abs(end.top - here.top) < 8);
  }

  showStatus(isTyped = false) {
    const words = this.paragraph ? statusOf(this.paragraph) : "";
    this.element.classList.toggle("empty", !this.view.state.doc.length);
    this.element.classList.toggle("failed", Boolean(this.paragraph?.failure));
    const isNews = isTyped || words !== this.#status.textContent;
    if (words !== this.#status.textContent) {
      this.#status.textContent = words;
      if (this.paragraph?.failure) announce(words);
    }
    // Or it would be under the bar.
    if (this.paragraph?.failure && isNews && this.view.hasFocus && this.isOnLine("last"))
      this.#status.scrollIntoView({ block: "nearest" });
  }

  remove() {
    this.element.remove();
    this.view.destroy();
  }
}
