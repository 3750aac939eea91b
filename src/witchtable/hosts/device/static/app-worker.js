// The worker that runs the web app. Each tab has its own, and they share the database.

import { serve, watched } from "./alive.js";
import { call } from "./calls.js";
import { Database } from "./database.js";
import { python, settle, withLibraries } from "./python.js";
import { NAME, RELEASE, ROOT } from "./release.js";
import { giveRoomBack } from "./spare.js";

// A browser takes a moment to free the room, and to let go of a database that has failed.
const [TRIES_WITH_ROOM, PAUSE_MS] = [10, 500];
const REMOVALS = ["markDeleted", "delete"];

const database = new Database(NAME);
const otherTabs = new BroadcastChannel(`${NAME} tables`);
let [isFull, botsMissed] = [false, 0];
/** @type {Promise<void> | undefined} Settles once the bots have come, if Python wanted them sooner. */
let lateBots;
const app = start();

/** The spare room is kept for reading, deleting and erasing, and for what is saved after that. @param {string} name @param {any[]} values */
async function run(name, values) {
  if (REMOVALS.includes(name) && isFull) await giveRoomBack();
  for (let triesLeft = 0; ; ) {
    try {
      return await database.run(name, ...values);
    } catch (error) {
      isFull ||= error.name === "QuotaExceededError";
      if (!name.startsWith("save") && isFull && (await giveRoomBack())) triesLeft = TRIES_WITH_ROOM;
      if (!triesLeft--) throw error;
      await new Promise((wake) => setTimeout(wake, PAUSE_MS));
    }
  }
}

/** @param {string} name @param {string} json @returns {Promise<string>} */
async function transact(name, json) {
  const values = JSON.parse(json);
  const outcome = await watched(run(name, values)).catch(async (error) => {
    await call(self, "storageFailed", error.name);
    throw new Error(error.name);
  });
  if (name === "save" && outcome) {
    otherTabs.postMessage([values[0].code, values[0].version + 1]);
    call(self, "saved");
  }
  if (REMOVALS.includes(name) && outcome) {
    otherTabs.postMessage([values[1], undefined]);
    call(self, "deleted");
  }
  return JSON.stringify(outcome);
}

/** On a first visit, this is done while the app itself is still arriving. */
async function importLibraries() {
  (await withLibraries).runPython("import jinja2, litestar, markdown_it");
}

async function start() {
  const [pyodide, key] = await Promise.all([python, transact("key", "[]").then(JSON.parse), importLibraries()]);
  const think = (...job) => call(self, "think", ...job);
  const warmUp = () => void call(self, "warmUp");
  const worker = pyodide.pyimport("witchtable.hosts.device.worker").AppWorker({ root: ROOT, games: RELEASE.games, roomNotice: RELEASE.rooms.notice, key, transact, think, warmUp });
  await worker.device.start();
  settle(pyodide);
  otherTabs.onmessage = ({ data }) => worker.device.catch_up(...data).then();
  return worker;
}

addEventListener("bots missed", () => {
  botsMissed++;
  lateBots ??= call(self, "bots").then(async () => (await app).device.resume());
});

/** One that was refused for want of the bots changed nothing, so it waits for them. @param {...any} parts */
async function request(...parts) {
  const [worker, missedBefore] = [await app, botsMissed];
  const answer = await worker.request(...parts);
  if (answer[0] !== 503 || botsMissed === missedBefore) return answer;
  await lateBots;
  return worker.request(...parts);
}

/** @param {string} url @param {MessagePort} port It brings ASGI's messages, and takes [type, text or code]. @param {string[]} guest */
async function socket(url, port, guest) {
  const messages = new ReadableStream({ start: (queue) => (port.onmessage = ({ data }) => queue.enqueue(data)) }).getReader();
  try {
    await (await app).socket(url, async () => (await messages.read()).value, (...message) => port.postMessage(message), ...guest);
  } finally {
    port.postMessage(["websocket.close"]);
  }
}

serve({
  start: async () => void (await app),
  request,
  recordInHand: async (code, unsent) => (await app).device.record_in_hand(code, unsent),
  socket: (url, port, ...guest) => void socket(url, port, guest),
  rooms: async (method, ...values) => (await app).device.rooms[method](...values),
});
