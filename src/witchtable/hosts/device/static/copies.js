// @ts-check
// Copies of pages, to show while Python is starting. Each is marked with the tables that it shows
// and their versions, and is thrown away unless the database still has just those.

import { Database } from "./database.js";
import { NAME, RELEASE, ROOT, urlOf } from "./release.js";

const CACHE = `copies of ${NAME}`;
const MOST_COPIES = 12;
const SETTLE_MS = 500; // so that a run of updates is shown first, and copied once
const TABLE = /^t\/(\w+)$/;
const database = new Database(NAME);

/** @param {string} url */
const pathOf = (url) => url.slice(ROOT.length);
/** @param {string} url */
export const isTable = (url) => TABLE.test(pathOf(url));
/** @param {string} url Of a table. */
export const tableExists = async (url) =>
  Boolean(await database.run("find", TABLE.exec(pathOf(url))?.[1]));
export const hasTables = async () => Boolean(await database.run("count"));
/** @param {string | number} state A page needs the files of the release that drew it. */
const markOf = (state) => `${import.meta.url} ${state}`;

/** @param {string} url @returns {Promise<string>} What a copy of that page must be marked with. */
async function presentMark(url) {
  const [, code] = TABLE.exec(pathOf(url)) ?? [];
  if (code) return markOf(await database.run("shownVersion", code));
  const codes = new TextEncoder().encode(String(await database.run("codes")));
  return markOf(new Uint32Array(await crypto.subtle.digest("SHA-256", codes)).join());
}

/** @param {string} url @returns {Promise<string | undefined>} */
async function currentCopy(url) {
  const [copy, mark] = await Promise.all([
    caches.match(url, { cacheName: CACHE }),
    presentMark(url),
  ]);
  return copy?.headers.get("mark") === mark ? copy.text() : undefined;
}

/** @param {string} url @param {Document} page @param {string} mark */
async function keep(url, page, mark) {
  for (const part of page.querySelectorAll("[data-not-copied]")) part.replaceChildren();
  const html = `<!doctype html>${page.documentElement.outerHTML}`;
  await (await caches.open(CACHE)).put(url, new Response(html, { headers: { mark } }));
}

/** @param {string} html */
const parsed = (html) => new DOMParser().parseFromString(html, "text/html");

/** A page that is the same for everyone comes with the site. @param {string} url */
export async function copyOf(url) {
  const [address] = url.split("#");
  const drawn = RELEASE.drawn[pathOf(address).split("?")[0]];
  try {
    if (!drawn) return await currentCopy(address);
    return (await (await fetch(urlOf(drawn))).text()).replaceAll(
      RELEASE.drawnBase,
      new URL(ROOT).pathname.slice(0, -1),
    );
  } catch {
    return undefined; // Python will say what is wrong with the storage
  }
}

/** @param {() => Promise<string | undefined>} draw Gives the home page. @param {boolean} isWanted Even if the copy lists the right tables. */
export async function copyHomePage(draw, isWanted) {
  if (!isWanted && (await currentCopy(ROOT))) return;
  const mark = await presentMark(ROOT);
  const html = await draw();
  if (html && mark === (await presentMark(ROOT))) await keep(ROOT, parsed(html), mark);
}

/** So that no word outlasts its table, or its deletion from one. */
export async function dropOldCopies() {
  const cache = await caches.open(CACHE);
  for (const [age, { url }] of [...(await cache.keys())].reverse().entries()) {
    if (age >= MOST_COPIES || !(await currentCopy(url))) await cache.delete(url);
  }
}

/** A table's page, kept in step with what its socket is sent. */
export class TableCopy {
  #url;
  #html;
  /** @type {Document | undefined} */
  #page;
  /** @type {string[]} */
  #messages = [];

  /** @param {string} url @param {string} html */
  constructor(url, html) {
    this.#url = url.split("#")[0];
    this.#html = html;
  }

  /** @param {string} socket Its address. @param {string} message */
  hear(socket, message) {
    const isOwn = socket.replace(/^ws/, "http") === `${this.#url}/live` && isTable(this.#url);
    if (!isOwn || message === "pong") return;
    if (this.#messages.push(message) === 1)
      setTimeout(() => this.catchUp(), document.hidden ? 0 : SETTLE_MS);
  }

  /** If it fails, the next visit only starts a little later. */
  catchUp = () => this.#messages.length && this.#keepUpdates().catch(() => {});

  async #keepUpdates() {
    this.#page ??= parsed(this.#html);
    const updates = this.#messages.splice(0).map((message) => JSON.parse(message));
    if (updates.some(({ error }) => error) || "notCopied" in this.#page.body.dataset) return;
    for (const { regions } of updates) redraw(this.#page, regions);
    const { position, version } = updates.at(-1);
    this.#page.querySelector("[data-position]")?.setAttribute("data-position", position);
    this.#page.title = "Witchtable"; // the table's may have changed, and its socket will say
    await keep(this.#url, this.#page, markOf(version));
  }
}

/** A holder with `data-order` has the regions that another one lists. @param {Document} page @param {Record<string, string>} regions */
function redraw(page, regions) {
  /** @param {string} name */
  const region = (name) => page.querySelector(`[data-region="${name}"]`);
  for (const holder of page.querySelectorAll("[data-order]")) {
    const names = regions[holder.getAttribute("data-order") ?? ""]?.split(" ").filter(Boolean);
    const blocks = names?.map((name) => {
      const block = region(name) ?? page.createElement("div");
      block.setAttribute("data-region", name);
      return block;
    });
    if (blocks) holder.replaceChildren(...blocks);
  }
  for (const [name, html] of Object.entries(regions)) {
    const element = region(name);
    if (element) element.innerHTML = html;
  }
}
