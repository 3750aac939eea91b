// @ts-check
// Connecting to a room's host, and what to tell the player for as long as that fails.

import { nameAtBroker, newPeer } from "../rooms/broker.js";
import { Channel, OPTIONS } from "../rooms/channel.js";
import { CODE_LENGTH } from "../rooms/identity.js";
import { showWaiting } from "../waiting.js";

/** @typedef {"broker" | "host" | "path"} Stage What is awaited. They come in this order. */
/** @typedef {import("../rooms/vendor/peerjs.js").Peer} Peer */

const PATIENCE_MS = { broker: 20_000, host: 7_000, path: 25_000 };
const LONGEST_BROKER_MS = 180_000; // the public one has been known to take minutes
const [FIRST_PAUSE_MS, LONGEST_PAUSE_MS] = [500, 5_000];
const EXPLAIN_AFTER_MS = 10_000;
export const TROUBLES = {
  broker:
    "The service that connects phones cannot be reached. Check your connection, or pass one phone round.",
  host: "Waiting for the host's phone. It must be unlocked and online, with the table open.",
  code: "No table answers to that code. Check it, and that the host's phone is unlocked, with the table open.",
  path: "No connection could be made to the host's phone. Try joining the same Wi-Fi, or pass one phone round.",
};

/** @param {string} trouble */
export const explain = (trouble) => showWaiting(`${trouble} Witchtable keeps trying.`);

/** @param {number} ms @param {AbortSignal} stop */
export const pause = (ms, stop) =>
  new Promise((wake) => {
    setTimeout(wake, stop.aborted ? 0 : ms);
    stop.addEventListener("abort", wake);
  });

/**
 * @param {string} room Its id, or its short code. @param {AbortSignal} stop
 * @returns {Promise<Channel | null>} Nothing only if it was stopped.
 */
export async function dial(room, stop, explainAfterMs = EXPLAIN_AFTER_MS) {
  const [host, patienceMs] = [await nameAtBroker(room), { ...PATIENCE_MS }];
  let stage = /** @type {Stage} */ ("broker");
  const isTyped = room.length === CODE_LENGTH;
  const tell = () => explain(TROUBLES[isTyped && stage === "host" ? "code" : stage]);
  const slow = setTimeout(tell, explainAfterMs);
  /** @type {Peer | undefined} */
  let peer;
  for (let ms = FIRST_PAUSE_MS; !stop.aborted; ms = Math.min(ms * 2, LONGEST_PAUSE_MS)) {
    if (!peer?.open) peer = newPeer(`witchtable-${crypto.randomUUID()}`, crypto.randomUUID());
    const outcome = await tryOnce(peer, host, stop, (next) => {
      stage = next;
      return patienceMs[next];
    });
    clearTimeout(slow);
    if (outcome instanceof Channel) {
      peer.disconnect();
      return outcome;
    }
    if (outcome === "silence" && stage === "broker")
      patienceMs.broker = Math.min(patienceMs.broker * 2, LONGEST_BROKER_MS);
    if (outcome !== "peer-unavailable") peer.destroy(); // only that shows that its socket is alive
    if (!stop.aborted) tell();
    await pause(ms, stop);
  }
  clearTimeout(slow);
  peer?.destroy();
  return null;
}

/**
 * @param {Peer} peer @param {string} host Its name at the broker. @param {AbortSignal} stop
 * @param {(stage: Stage) => number} reached It says how long to wait there.
 * @returns {Promise<Channel | string>} A channel, or the kind of failure.
 */
async function tryOnce(peer, host, stop, reached) {
  /** @type {number | undefined} */
  let timer;
  /** @type {import("../rooms/vendor/peerjs.js").DataConnection | undefined} */
  let connection;
  const outcome = await new Promise((settle) => {
    /** @param {Stage} stage */
    function reach(stage) {
      clearTimeout(timer);
      timer = setTimeout(() => settle("silence"), reached(stage));
    }
    function call() {
      reach("host");
      const made = peer.connect(host, OPTIONS);
      connection = made;
      made.on("error", ({ type }) => settle(type));
      made.once("open", () => settle(new Channel(made)));
      made.peerConnection.onsignalingstatechange = () =>
        made.peerConnection?.remoteDescription && reach("path");
    }
    stop.addEventListener("abort", () => settle("stopped"));
    peer.on("error", ({ type }) => {
      if (type === "network") reach("broker");
      if (type !== "webrtc") settle(type);
    });
    reach("broker");
    if (peer.open) call();
    else peer.on("open", call);
  }).catch(() => "fault");
  clearTimeout(timer);
  peer.removeAllListeners();
  if (!(outcome instanceof Channel)) connection?.close();
  return outcome;
}
