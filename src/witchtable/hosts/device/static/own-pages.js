// @ts-check
// The pages that this device's own Python draws. They reach the frame through the service worker.

import { attempt } from "./attempt.js";
import { call } from "./calls.js";
import { copyOf, isTable, TableCopy } from "./copies.js";
import { whenHidden } from "./hiding.js";
import { noteLastPage } from "./last-table.js";
import { FOLLOWED, isApps, refusal, responseOf } from "./network.js";
import { NAME, ROOT } from "./release.js";
import { hasStarted, installed, noteCopyShown, noteTap } from "./starting.js";
import { storageTrouble } from "./trouble.js";
import { takeOverIfReady } from "./updates.js";
import { keepUntil } from "./waiting-tap.js";

const INNER = `<script src="${new URL("inner.js", import.meta.url).pathname}"></script>`;
const [BAD_GATEWAY, UNAVAILABLE, INSUFFICIENT_STORAGE] = [502, 503, 507];
/** The table whose guests this tab had as it was reloaded, on whichever page. */
const HOSTED = `${NAME} hosted table`;
const HTML = { "content-type": "text/html; charset=utf-8" };
const LONGEST_TAP = 10_000;
const STOPPED = "Witchtable stopped before it could answer.";

/** @param {boolean} isPage As a proxy answers for a server that has gone, which pages know how to retry. */
async function unanswered(isPage) {
  if (!hasStarted()) await new Promise(() => {});
  if (!isPage) return refusal(BAD_GATEWAY, STOPPED);
  const page = await (await fetch(new URL("stopped.txt", import.meta.url))).text();
  return responseOf(BAD_GATEWAY, HTML, page.replaceAll('="./', `="${ROOT}`));
}

/** @import {Pages} from "./frame.js" */
/** @implements {Pages} */
export class OwnPages {
  /** Whether the last page that was asked for came from a copy. */
  isCopy = false;
  #app;
  #opened = new Set();
  /** @type {TableCopy | undefined} */
  #copy;
  /** It is loaded, with PeerJS, only when there is a room. @type {Promise<typeof import("./rooms/hosting.js")> | undefined} */
  #hosting;
  #arrivals = 0;

  /** @param {import("./workers.js").App} app */
  constructor(app) {
    this.#app = this.events = app;
    whenHidden(() => this.#copy?.catchUp());
  }

  rooms = {
    /** @param {string} code */
    open: async (code) => {
      const { id, secret } = await (await import("./rooms/identity.js")).newRoom();
      await this.#app.call("rooms", "open", code, id, secret);
    },
  };

  /** @param {string} url */
  addressOf = (url) => url;
  /** @param {string} address */
  urlAt = (address) => address;

  /** @param {Request} request @returns {Promise<Response>} */
  async ask(request) {
    const { url } = request;
    const [sent, isPage] = [await request.arrayBuffer(), request.headers.has(FOLLOWED)];
    const copy = isPage && (await this.#copyIfQuicker(url));
    if (isPage) this.isCopy = Boolean(copy);
    if (copy) {
      noteCopyShown();
      return responseOf(200, HTML, copy);
    }
    const body = new TextDecoder().decode(sent.slice(0, LONGEST_TAP));
    const isMove =
      url.endsWith("/actions") && body.includes('"turn":') && sent.byteLength < LONGEST_TAP;
    const isUnasked = request.method === "GET" || /\/(actions|profile)$/.test(url);
    if (isPage || isMove || !isUnasked) noteTap();
    if (isPage && hasStarted()) this.#app.tryAgain();
    const answer = this.#askPython(request, sent);
    return isMove && !hasStarted() ? keepUntil(url, body, answer) : answer;
  }

  /** Python is slow while it starts, and when it first reads a long table. @param {string} url */
  async #copyIfQuicker(url) {
    const isUnread = isTable(url) && !this.#opened.has(url);
    this.#opened.add(url);
    return (isUnread || !hasStarted()) && installed.then(() => copyOf(url));
  }

  /** @param {Request} request @param {ArrayBuffer} sent @returns {Promise<Response>} */
  async #askPython({ method, url, headers }, sent) {
    const isPage = headers.has(FOLLOWED);
    const named = JSON.stringify(Object.fromEntries(headers));
    const send = () => this.#app.call("request", method, url, named, sent).catch(() => null);
    // Only the page knows whether a change can safely be asked for twice.
    const answer = (await send()) ?? (method === "GET" && (await send()));
    if (!answer) return unanswered(isPage);
    const error = answer[0] === UNAVAILABLE && !isPage && storageTrouble();
    return error
      ? refusal(INSUFFICIENT_STORAGE, error)
      : responseOf(answer[0], answer[1], answer[2]);
  }

  /** @param {string} url @param {MessagePort} port */
  openSocket = (url, port) => this.#app.call("socket", url, port);

  /** @param {string} socket @param {string} message */
  heard = (socket, message) => this.#copy?.hear(socket, message);

  /** @param {string} url @param {string} type @param {string} text */
  async prepare(url, type, text) {
    const worker = /** @type {ServiceWorker} */ (navigator.serviceWorker.controller);
    const page = type.startsWith("text/html") ? text.replace("<head>", `<head>${INNER}`) : text;
    this.#copy = new TableCopy(url, text);
    await call(worker, "expect", url.split("#")[0], type, page);
    return { source: url };
  }

  /** @param {string} url @param {import("./frame.js").How} how */
  async arriving(url, how) {
    if (url === ROOT && how === "push") await takeOverIfReady();
    dispatchEvent(new Event("page shown"));
    noteLastPage(url);
    const hosted = attempt(() => sessionStorage.getItem(HOSTED));
    if (hosted && !this.#arrivals) await this.#hostRoomAt(hosted);
    this.#hostRoomAt(/\/t\/(\w+)/.exec(url.slice(ROOT.length - 1))?.[1]);
  }

  /** @param {HTMLAnchorElement} link */
  isElsewhere(link) {
    if (!isApps(link.href)) link.target ||= "_blank";
    return !isApps(link.href);
  }

  /** @param {string} [code] That of the table which is now shown. */
  async #hostRoomAt(code) {
    const arrival = ++this.#arrivals;
    const room = code && (await this.#app.call("rooms", "to_host_at", code).catch(() => null));
    if (room) this.#hosting ??= import("./rooms/hosting.js");
    const hosting = await this.#hosting;
    if (!hosting || arrival !== this.#arrivals) return;
    hosting.lookAt(this.#app, room ? JSON.parse(room) : null);
    if (!room) return;
    window.onpagehide = () =>
      attempt(() => sessionStorage.setItem(HOSTED, hosting.hasGuests() ? code : ""));
  }
}
