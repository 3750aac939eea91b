// @ts-check
// Keeping a room's name at the broker, so that guests can find it. Guests who are connected need none.

import { newPeer } from "./broker.js";
import { Channel, OPTIONS } from "./channel.js";

// The public broker has been known to take minutes over its answer.
const [FIRST_WAIT_MS, LONGEST_WAIT_MS] = [3_000, 180_000];
const [FIRST_PAUSE_MS, LONGEST_PAUSE_MS] = [1_000, 8_000];
const PATIENCE_MS = 30_000;
const MOST_CONNECTING = 16;

export class Listener {
  /** Whether the broker has been heard from since the last try. */
  isOpen = false;
  #options;
  /** @type {import("./vendor/peerjs.js").Peer} */
  #peer;
  /** Since the broker last answered. */
  #failures = 0;
  #waitMs = FIRST_WAIT_MS;
  /** The oldest first. @type {Set<import("./vendor/peerjs.js").DataConnection>} */
  #connecting = new Set();
  /** @type {number | undefined} */
  #timer;

  /** @param {{name: string, token: string, take: (channel: Channel) => void, changed: () => void}} options */
  constructor(options) {
    this.#options = options;
    this.#peer = this.#newPeer();
    this.#awaitAnswer();
  }

  /**
   * One silence is no failure: a broker says nothing to someone who takes the place of their own
   * dead socket. Hanging up then frees the name, so the next try is answered.
   */
  get hasFailed() {
    return this.#failures > 1;
  }

  /** After a sleep or a change of network, a socket may look open and be dead. */
  renew() {
    this.#waitMs = FIRST_WAIT_MS;
    this.#tryAgain();
  }

  close() {
    clearTimeout(this.#timer);
    this.#peer.destroy();
  }

  #newPeer() {
    const peer = newPeer(this.#options.name, this.#options.token);
    peer.on("open", () => this.#answered());
    peer.on("error", ({ type }) => {
      if (type === "peer-unavailable" || type === "webrtc") return;
      const pauseMs = Math.min(FIRST_PAUSE_MS * 2 ** this.#failures++, LONGEST_PAUSE_MS);
      this.#later(() => this.#tryAgain(), pauseMs);
    });
    peer.on("connection", (connection) => {
      this.#answered();
      this.#accept(connection);
    });
    return peer;
  }

  #answered() {
    clearTimeout(this.#timer);
    [this.isOpen, this.#failures, this.#waitMs] = [true, 0, FIRST_WAIT_MS];
    this.#options.changed();
  }

  #tryAgain() {
    this.#peer.disconnect();
    if (this.#peer.destroyed) this.#peer = this.#newPeer();
    else this.#peer.reconnect();
    this.#awaitAnswer();
  }

  #awaitAnswer() {
    this.#later(() => {
      this.#failures++;
      this.#waitMs = Math.min(this.#waitMs * 2, LONGEST_WAIT_MS);
      this.#tryAgain();
    }, this.#waitMs);
  }

  /** For while there is no broker. @param {() => void} job @param {number} ms */
  #later(job, ms) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(job, ms);
    this.isOpen = false;
    this.#options.changed();
  }

  /** @param {import("./vendor/peerjs.js").DataConnection} connection */
  #accept(connection) {
    if (connection.serialization !== OPTIONS.serialization) return connection.close();
    const giveUp = (stale = connection) => this.#connecting.delete(stale) && stale.close();
    // A phone that wakes may be handed every call that it slept through, and the latest is wanted.
    if (this.#connecting.size >= MOST_CONNECTING) giveUp([...this.#connecting][0]);
    this.#connecting.add(connection);
    setTimeout(() => giveUp(), PATIENCE_MS);
    // Chromium sometimes says twice that one connection has opened.
    connection.once("open", () => {
      this.#connecting.delete(connection);
      this.#options.take(new Channel(connection));
    });
  }
}
