// One paragraph being written. It is kept on this device at every key, and sent after each pause.

import { act, newId, Refusal } from "../api.js";
import { keysLike, recall, remember } from "../storage.js";

const PAUSE_MS = 500;
const RETRY_MS = 3000;
const PREFIX = `paragraph ${location.pathname} `;
const LONGEST = Number(document.getElementById("composer").dataset.longest);
const TOO_LONG = `A paragraph can hold ${LONGEST.toLocaleString("en")} characters. Cut some out, and paste it into the next.`;

// A page that is left lets go of its paragraphs, so that the next one can send them at once.
let left = false;
addEventListener("pagehide", () => (left = true));
addEventListener("pageshow", () => (left = false));

export class Paragraph {
  /** @type {(status: "saving" | "saved" | "forked" | "failed", error?: Error) => void} */
  onStatus = () => {};
  /** Settles when nothing is on its way to the server. */
  idle = Promise.resolve();
  /** Every text that this tab has sent, to tell its own echoes from someone else's changes. */
  sent = new Set();
  #timer;

  /** @param {{seat: number, text?: string, place?: number, after?: number, id?: string, was?: string[]}} from */
  constructor({ seat, text = "", place = null, after = null, id = newId(), was = [text] }) {
    /** `was` holds every text that the server may have from us; it is longer than one only while in doubt. */
    Object.assign(this, { seat, text, place, after, id, was });
    was.forEach((each) => this.sent.add(each));
  }

  /** @param {string} id @returns {Paragraph | null} */
  static recalled(id) {
    const kept = recall(PREFIX + id);
    return kept ? new Paragraph(JSON.parse(kept)) : null;
  }

  /** @param {number} ms @returns {Paragraph[]} Those that no tab has touched for that long. */
  static abandoned(ms) {
    const kept = keysLike(PREFIX).map((key) => JSON.parse(recall(key)));
    return kept.filter(({ at }) => Date.now() - at > ms).map((each) => new Paragraph(each));
  }

  get saved() {
    return this.was.length === 1 && this.was[0] === this.text;
  }

  /** @param {string} text */
  type(text) {
    this.text = text;
    this.keep();
    this.onStatus("saving");
    // Not put off by further keys, so that steady typing is saved as it goes.
    this.#timer ??= setTimeout(() => this.save().catch(() => {}), PAUSE_MS);
  }

  /** @returns {Promise<void>} Rejects if the text is not on the server. */
  save() {
    const saving = this.idle.then(() => this.#send());
    this.idle = saving.catch(() => {});
    return saving;
  }

  /** Saves, and only then drops this device's copy. */
  async finish() {
    do await this.save();
    while (!this.saved);
    remember(PREFIX + this.id, null);
  }

  async #send() {
    this.#timer = void clearTimeout(this.#timer);
    if (this.saved) return this.onStatus("saved");
    const { id, seat, text, place, after, was } = this;
    this.was = [...new Set([...was, text])];
    this.sent.add(text);
    this.keep();
    try {
      if ([...text].length > LONGEST) throw new Refusal(TOO_LONG, 400);
      const outcome = await act({ do: "paragraph", id, seat, text, place, after, was });
      Object.assign(this, { place: outcome.place ?? null, was: [text] });
      this.keep();
      this.onStatus(place !== null && this.place !== place ? "forked" : this.saved ? "saved" : "saving");
    } catch (error) {
      // A refusal says that nothing changed; after anything else, either text may be there.
      if (error instanceof Refusal && error.status < 502) this.was = was;
      else if (this.was.length > 4) this.was.splice(2, 1);
      if (!(error instanceof Refusal) || error.status >= 500) this.#timer ??= setTimeout(() => this.save().catch(() => {}), RETRY_MS);
      this.onStatus("failed", error);
      throw error;
    }
  }

  /** Stores it on this device. */
  keep() {
    const { id, seat, text, place, after, was } = this;
    remember(PREFIX + id, JSON.stringify({ id, seat, text, place, after, was, at: left ? 0 : Date.now() }));
  }
}
