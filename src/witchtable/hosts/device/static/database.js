// The tables in IndexedDB. Entries are in short rows, so a save costs the same however long the game.

import { beforeFreezing } from "./hiding.js";
import { newKey } from "./new-key.js";

/** A change raises it, and keeps a new sample in tests/formats. `layOut` upgrades the stores, and `../store.py` each table's row. */
const FORMAT = 2;
const STORES = ["tables", "entries", "device"];
const FULL_ROW_CHARACTERS = 20_000;

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
const result = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** @param {number} id */
const entriesOf = (id) => IDBKeyRange.bound([id, 0], [id, Infinity]);
/** @param {any} row An entry, which may hold those that were saved with it. @returns {any[]} */
const entriesIn = (row) => [row, ...(row.following ?? [])];

/** A row for each entry would make a file take seconds to save, and to read. @param {any[]} entries */
function inRows(entries) {
  const rows = [];
  let characters = Infinity;
  for (const entry of entries) {
    if (characters < FULL_ROW_CHARACTERS) (rows.at(-1).following ??= []).push(entry);
    else {
      rows.push({ ...entry });
      characters = 0;
    }
    characters += entry.body.length;
  }
  return rows;
}

/** @param {IDBObjectStore} entries @param {number} table @param {{place: number, body: string}} amended */
async function amend(entries, table, { place, body }) {
  const { value: row } = await result(entries.openCursor(IDBKeyRange.bound([table, 0], [table, place]), "prev"));
  entriesIn(row)[place - row.place].body = body;
  entries.put(row);
}

/** @param {any} row */
const unlessDeleted = (row) => (row?.deleted ? null : row);

/** @param {IDBObjectStore} tables @param {boolean} [deleted] Whether to give those, or the others. @returns {Promise<any[]>} */
async function latestFirst(tables, deleted = false) {
  const rows = (await result(tables.getAll())).filter((row) => Boolean(row.deleted) === deleted);
  const moment = deleted ? "deleted" : "updated";
  return rows.sort((a, b) => b[moment] - a[moment] || b.id - a.id);
}

/**
 * The version rises, so that another tab that holds the table can save nothing more.
 * @param {{tables: IDBObjectStore}} stores @param {number} id @param {string} code @param {number | null} [deleted] When.
 */
async function mark({ tables }, id, code, deleted = null) {
  const row = await result(tables.get(id));
  if (row?.code !== code || (deleted && row.deleted)) return false;
  tables.put({ ...row, deleted, version: row.version + 1 });
  return true;
}

/** @param {IDBDatabase} database @param {number} oldFormat 0 for a new database. */
function layOut(database, oldFormat) {
  if (oldFormat >= 1) return;
  const tables = database.createObjectStore("tables", { keyPath: "id", autoIncrement: true });
  tables.createIndex("code", "code", { unique: true });
  tables.createIndex("watch_code", "watch_code");
  database.createObjectStore("entries", { keyPath: ["table", "place"] });
  database.createObjectStore("device").put(newKey(), "key");
}

/** Each is one transaction, and is given the stores first. `../store.py` has their types. */
const READS = {
  key: ({ device }) => result(device.get("key")),
  profile: ({ device }) => result(device.get("profile")),
  count: ({ tables }) => result(tables.count()),
  codes: async ({ tables }) => (await latestFirst(tables)).map((row) => row.code).sort(),
  /** As in a snapshot, which leaves out the saves that changed nothing but what is private. */
  async shownVersion({ tables }, code) {
    const row = unlessDeleted(await result(tables.index("code").get(code)));
    return row && row.version - (JSON.parse(row.setup).private?.saves ?? 0);
  },
  find: async ({ tables }, code) => unlessDeleted((await result(tables.index("code").get(code))) ?? (await result(tables.index("watch_code").get(code)))),
  rows: async ({ tables }, hashes, deleted) => (await latestFirst(tables, deleted)).filter((row) => row.key_hashes.some((hash) => hashes.includes(hash))),
  pending: async ({ tables }) => (await latestFirst(tables)).filter((row) => row.pending),
  async read({ tables, entries }, id, evenDeleted) {
    const [row, rows] = await Promise.all([result(tables.get(id)), result(entries.getAll(entriesOf(id)))]);
    const found = rows.flatMap(entriesIn);
    const receipts = Object.fromEntries(found.filter((entry) => entry.receipt).map((entry) => [entry.place, entry.receipt]));
    return (evenDeleted ? row : unlessDeleted(row)) && { row, entries: found.map((entry) => entry.body), receipts };
  },
};

const WRITES = {
  async save({ tables, entries }, changes, now) {
    const { code, game, rules, options, setup, summary, watch_code, pending } = changes;
    // Read inside the transaction, so that of two tabs only one can follow this version.
    const before = changes.id ? await result(tables.get(changes.id)) : { key_hashes: [] };
    if (changes.id && (before?.code !== code || before.version !== changes.version)) return null;
    const key_hashes = changes.key_hashes ?? before.key_hashes;
    const updated = changes.is_private ? before.updated : (changes.updated ?? now);
    const row = { code, game, rules, options, setup, summary, watch_code, pending, key_hashes, updated, version: changes.version + 1 };
    const table = await result(tables.put({ ...before, ...row, format: FORMAT }));
    for (const each of inRows(changes.added)) entries.add({ table, ...each });
    for (const each of changes.amended) await amend(entries, table, each);
    return table;
  },
  async saveProfile({ device }, found, text) {
    if (((await result(device.get("profile"))) ?? null) !== found) return false;
    device.put(text, "profile");
    return true;
  },
  markDeleted: mark,
  bringBack: mark,
  async delete({ tables, entries }, id, code) {
    if ((await result(tables.get(id)))?.code !== code) return false;
    tables.delete(id);
    entries.delete(entriesOf(id));
    return true;
  },
};

export class Database {
  /** @type {Promise<IDBDatabase> | null} */
  #opened = null;

  /** @param {string} name */
  constructor(name) {
    this.name = name;
  }

  /** It settles only once the transaction is on disk. @param {string} name @param {...any} values @returns {Promise<any>} */
  async run(name, ...values) {
    const over = new AbortController();
    try {
      const database = await (this.#opened ??= this.#open());
      const transaction = database.transaction(STORES, name in WRITES ? "readwrite" : "readonly", { durability: "strict" });
      beforeFreezing(() => transaction.abort(), over.signal);
      const ended = new Promise((resolve, reject) => {
        transaction.oncomplete = resolve;
        transaction.onabort = () => reject(transaction.error ?? new DOMException("", "AbortError"));
      });
      const stores = Object.fromEntries(STORES.map((each) => [each, transaction.objectStore(each)]));
      const working = (WRITES[name] ?? READS[name])(stores, ...values).catch((error) => {
        try {
          transaction.abort(); // or what it had done so far would be kept
        } catch {
          // The browser has aborted it already.
        }
        throw transaction.error ?? error;
      });
      return (await Promise.all([working, ended]))[0] ?? null;
    } catch (error) {
      // Safari drops its connection while a page sleeps, so the next try makes a new one.
      this.#opened?.then((database) => database.close(), () => {});
      this.#opened = null;
      // Chromium has no name for a disk that fills in the middle of a write.
      throw error.message.includes("NO_SPACE") ? new DOMException("", "QuotaExceededError") : error;
    } finally {
      over.abort();
    }
  }

  async #open() {
    const request = indexedDB.open(this.name, FORMAT);
    request.onupgradeneeded = (event) => layOut(request.result, event.oldVersion);
    const database = await result(request);
    database.onversionchange = () => database.close();
    return database;
  }
}
