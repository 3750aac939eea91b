// @ts-check
// Hosting a room: for as long as this tab shows one of its tables, or has guests at them.

import { warmUp } from "../starting.js";
import { findNewer, takeOverNow } from "../updates.js";
import { nameAtBroker, THIS_RELEASE } from "./broker.js";
import { lettersFor, prove } from "./identity.js";
import { Listener } from "./listener.js";
import { askToLetIn, newNotice } from "./notices.js";
import { serve } from "./serving.js";

/** @typedef {import("./channel.js").Channel} Channel */
/** @typedef {import("./identity.js").Room} Room */
/** @typedef {import("../workers.js").App} App */

const LINGER_MS = 10 * 60_000;
const LOOK_FOR_RELEASE_MS = 30_000;
const GREETING_MS = 15_000;
const [MOST_GUESTS, MOST_REFUSALS] = [24, 5];
const READING_MS = 15_000;
const NO_BROKER = "The service that connects phones cannot be reached";
const NOBODY_CAN_JOIN = `${NO_BROKER}, so nobody can join just now. Check your connection, or pass one phone round.`;
const PLAY_ON = `${NO_BROKER}. Play on, but a phone that locks or reloads must wait for it.`;
const CODE_CLOSED = `You have refused ${MOST_REFUSALS} requests, so the code is switched off. Friends can still use the link.`;
const IN_ANOTHER_TAB = "Your friends are connected to another tab of Witchtable.";

/** @type {Map<string, HostedRoom>} */
const rooms = new Map();
/** @type {Promise<WakeLockSentinel | undefined> | undefined} */
let wakeLock;

/** A browser lets go whenever the page is hidden, and Safari may want a tap first. */
async function keepAwake() {
  const isWanted = !document.hidden && [...rooms.values()].some((room) => room.isInUse);
  wakeLock = Promise.resolve(wakeLock).then(async (held) => {
    if (!isWanted) return void (await held?.release());
    return held?.released === false ? held : navigator.wakeLock?.request().catch(() => undefined);
  });
}

class HostedRoom {
  #app;
  #room;
  #isShown = false;
  /** Only the tab that holds the room's lock has one. @type {Listener | undefined} */
  #listener;
  /** @type {Set<Channel>} */
  #guests = new Set();
  #refusals = 0;
  #lookedForRelease = -Infinity;
  #tell = newNotice();
  #tellOfRelease = newNotice();
  /** Gives up the lock, or this tab's place in the queue for it. */
  #letGo = new AbortController();
  /** @type {number | undefined} */
  #closing;

  /** @param {App} app @param {Room} room */
  constructor(app, room) {
    this.#app = app;
    this.#room = room;
    warmUp();
    // A new Python knows nothing of this room. It takes the old one's place just after this event.
    app.addEventListener("stopped", () => setTimeout(() => this.#tellPython()));
  }

  get hasGuests() {
    return this.#guests.size > 0;
  }

  get isInUse() {
    return Boolean(this.#listener) && (this.#isShown || this.hasGuests);
  }

  /** @param {boolean} isShown */
  noteShown(isShown) {
    this.#isShown = isShown;
    if (isShown && !this.#listener) this.#takeLock(!document.hidden);
    this.#changed();
  }

  /** The phone is in hand again, or has a network again. */
  wake() {
    if (this.#listener) this.#listener.renew();
    else this.noteShown(this.#isShown);
  }

  /** Each tab has its own Python, so guests must be with the one that the host is using. @param {boolean} steal */
  async #takeLock(steal) {
    this.#letGo.abort();
    this.#letGo = new AbortController();
    const { signal } = this.#letGo;
    const released = new Promise((wake) => signal.addEventListener("abort", wake));
    const [name, token] = await Promise.all([
      nameAtBroker(this.#room.id),
      lettersFor(this.#room.secret),
    ]);
    await navigator.locks
      .request(name, steal ? { steal } : { signal }, () => {
        if (signal.aborted) return;
        const [take, changed] = [this.#greet.bind(this), this.#changed.bind(this)];
        this.#listener = new Listener({ name, token, take, changed });
        this.#changed();
        return released;
      })
      .catch(() => {});
    if (signal.aborted) return;
    this.#stopListening();
    this.#takeLock(false);
    this.#tell(this.#isShown ? IN_ANOTHER_TAB : "");
  }

  #stopListening() {
    this.#listener?.close();
    this.#listener = undefined;
    this.#changed();
  }

  #changed() {
    const trouble = this.hasGuests ? PLAY_ON : NOBODY_CAN_JOIN;
    if (this.#listener || !this.#isShown)
      this.#tell(this.#isShown && this.#listener?.hasFailed ? trouble : "");
    this.#tellPython();
    keepAwake();
    if (this.#isShown || this.hasGuests) this.#closing = void clearTimeout(this.#closing);
    else this.#closing ??= setTimeout(() => this.#close(), LINGER_MS);
  }

  /** The timer takes no seat while it may be this phone that has lost its network. */
  #tellPython() {
    const isCutOff = this.hasGuests
      ? [...this.#guests].every((guest) => guest.isSilent)
      : this.#listener?.isOpen === false;
    this.#app.call("rooms", "note_cut_off", this.#room.id, isCutOff).catch(() => {});
  }

  #close() {
    rooms.delete(this.#room.id);
    this.#letGo.abort();
    this.#stopListening();
  }

  /** Every release must keep this exchange, so that it can meet any other. @param {Channel} channel */
  async #greet(channel) {
    const silence = setTimeout(() => channel.close(), GREETING_MS);
    const hello = await channel.next();
    clearTimeout(silence);
    if (typeof hello?.knock === "string")
      return this.#answerKnock(channel, hello.knock, hello.toWatch === true);
    if (hello?.room !== this.#room.id) return channel.close();
    const [proof, isFull] = [
      await prove(this.#room, channel.descriptions.own),
      this.#guests.size >= MOST_GUESTS,
    ];
    if (!(await this.#app.isRunning())) return channel.close();
    channel.send({ proof, release: THIS_RELEASE, isFull });
    if (hello.release !== THIS_RELEASE) return this.#catchUp(channel);
    if (isFull) return void setTimeout(() => channel.close(), GREETING_MS);
    this.#guests.add(channel);
    channel.onSilence = () => this.#changed();
    this.#changed();
    await serve(this.#app, this.#room.id, channel);
    this.#guests.delete(channel);
    // It may be this phone whose network has changed.
    if (channel.isSilent && !this.hasGuests) this.#listener?.renew();
    this.#changed();
  }

  /** @param {Channel} channel @param {string} name @param {boolean} toWatch */
  async #answerKnock(channel, name, toWatch) {
    const invitation = () =>
      this.#app.call("rooms", "invitation", this.#room.id, toWatch).catch(() => null);
    const isClosed = this.#refusals >= MOST_REFUSALS || (await invitation()) === undefined;
    const answer = isClosed ? null : await askToLetIn(name, toWatch, channel.closed);
    if (answer === false && ++this.#refusals === MOST_REFUSALS) {
      const tell = newNotice();
      tell(CODE_CLOSED);
      setTimeout(() => tell(""), READING_MS);
    }
    const code = answer && (await invitation());
    const refusal = isClosed ? { isClosed } : { isRefused: answer === false };
    channel.send(code ? { room: this.#room.id, code } : refusal);
    setTimeout(() => channel.close(), GREETING_MS);
  }

  /** A guest's page comes fresh from the site, so it is likely the host that is behind. @param {Channel} channel */
  async #catchUp(channel) {
    setTimeout(() => channel.close(), GREETING_MS);
    if (performance.now() - this.#lookedForRelease < LOOK_FOR_RELEASE_MS) return;
    this.#lookedForRelease = performance.now();
    if (await findNewer(false)) this.#tellOfRelease(await takeOverNow());
  }
}

/** @param {App} app @param {Room | null} room That of the page which is now shown. */
export function lookAt(app, room) {
  if (room && !rooms.has(room.id)) rooms.set(room.id, new HostedRoom(app, room));
  for (const [id, hosted] of rooms) hosted.noteShown(id === room?.id);
}

export const hasGuests = () => [...rooms.values()].some((room) => room.hasGuests);

function wake() {
  if (!document.hidden) for (const room of rooms.values()) room.wake();
  keepAwake();
}

document.addEventListener("visibilitychange", wake);
addEventListener("online", wake);
addEventListener("tapped", keepAwake);
