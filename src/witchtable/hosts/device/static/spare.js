// @ts-check
// Room that is set aside, because on a full disk a browser can neither delete a game nor, in
// Chromium, read one. It is in two halves: there, Chromium can drop only a cached file, and
// Firefox only a whole database.

import { NAME, urlOf } from "./release.js";

const SPARE = `spare of ${NAME}`;
const [HALF, TRIAL] = [urlOf("spare"), urlOf("trial")];
const PIECE_BYTES = 65_536;
const PIECES = 64;

/** @param {IDBOpenDBRequest} request @returns {Promise<IDBDatabase | undefined>} */
const outcome = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** It fails if that would leave no room to play on. */
export async function setRoomAside() {
  const cache = await caches.open(SPARE);
  // Not `match`, whose answer would keep the file on the disk after it is deleted.
  if ((await cache.keys(HALF)).length) return;
  // Random, since a browser may compress zeros.
  const pieces = Array.from({ length: PIECES }, () =>
    crypto.getRandomValues(new Uint8Array(PIECE_BYTES)),
  );
  await cache.put(TRIAL, new Response(new Blob([...pieces, ...pieces, ...pieces])));
  await cache.delete(TRIAL);
  const opening = indexedDB.open(SPARE);
  opening.onupgradeneeded = () => opening.result.createObjectStore("spare").put(pieces, 0);
  (await outcome(opening))?.close();
  await cache.put(HALF, new Response(new Blob(pieces)));
}

/** @returns {Promise<boolean>} Whether there was any. */
export async function giveRoomBack() {
  await outcome(indexedDB.deleteDatabase(SPARE)).catch(() => {});
  return caches
    .open(SPARE)
    .then((cache) => cache.delete(HALF))
    .catch(() => false);
}
