// What a page takes for the network: `fetch` and `WebSocket`, as messages to the app's worker.

import { RELEASE, ROOT } from "./release.js";
import { expectBots, hasStarted, noteTap } from "./starting.js";
import { storageTrouble } from "./trouble.js";

/** @typedef {import("./workers.js").App} App */

const WITHOUT_BODY = [204, 304];
const INSUFFICIENT_STORAGE = 507;
const CONNECTION_LOST = 1006;
const STOPPED = "Witchtable stopped before it could answer.";

/** @param {string} url Whether Python answers there, and no file does. */
export const isApps = (url) => url.startsWith(ROOT) && RELEASE.routes.includes(url.slice(ROOT.length).split(/[/?#]/)[0]);

/** @param {Request} request @param {ArrayBuffer} body Whether it opens a table of a game that has bots. */
const seatsBots = (request, body) =>
  request.url === `${ROOT}api/tables` && RELEASE.gamesWithBots.some((game) => new TextDecoder().decode(body).includes(`"game":"${game}"`));

/** @param {boolean} isPage @returns {Promise<Response>} As a proxy answers for a server that has gone, which pages know how to retry. */
async function unanswered(isPage) {
  if (!hasStarted()) await new Promise(() => {});
  if (!isPage) return new Response(JSON.stringify({ error: STOPPED }), { status: 502 });
  const page = await (await fetch(new URL("stopped.txt", import.meta.url))).text();
  return new Response(page.replaceAll('="./', `="${ROOT}`), { status: 502, headers: { "content-type": "text/html; charset=utf-8" } });
}

/** @param {App} app @param {Request} request @returns {Promise<Response>} */
export async function ask(app, request) {
  const [sent, isPage] = [await request.arrayBuffer(), request.headers.has("upgrade-insecure-requests")];
  noteTap();
  if (isPage && hasStarted()) app.tryAgain();
  if (seatsBots(request, sent)) expectBots(app);
  const send = () => app.call("request", request.method, request.url, JSON.stringify(Object.fromEntries(request.headers)), sent).catch(() => null);
  // Only the page knows whether a change can safely be asked for twice.
  const answer = (await send()) ?? (request.method === "GET" && (await send()));
  if (!answer) return unanswered(isPage);
  const [status, headers, body] = answer;
  const error = status === 503 && !isPage && storageTrouble();
  if (error) return new Response(JSON.stringify({ error }), { status: INSUFFICIENT_STORAGE });
  return new Response(WITHOUT_BODY.includes(status) ? null : body, { status, headers });
}

/** @param {App} app @param {Window} page @returns {() => void} Closes the page's sockets. */
export function connect(app, page) {
  const fetchFile = page.fetch.bind(page);
  page.fetch = (address, how) => {
    const url = new URL(address, page.location.href).href;
    return isApps(url) ? ask(app, new Request(url, how)) : fetchFile(address, how);
  };

  const sockets = new Set();
  page.WebSocket = class {
    static OPEN = 1;
    readyState = 0;

    /** @param {string} url */
    constructor(url) {
      const { port1, port2 } = new MessageChannel();
      this.port = port1;
      sockets.add(this);
      port1.postMessage({ type: "websocket.connect" });
      port1.onmessage = ({ data: [type, value] }) => {
        if (type === "websocket.accept") this.readyState = 1;
        if (type === "websocket.send") this.onmessage?.({ data: value });
        if (type === "websocket.close") this.#closed(value);
      };
      app.addEventListener("stopped", this.#lost);
      app.call("socket", url, port2).catch(this.#lost);
    }

    #lost = () => this.#closed(CONNECTION_LOST);

    /** @param {number} code */
    #closed(code) {
      if (!sockets.has(this)) return;
      this.close();
      this.onclose?.({ code });
    }

    /** @param {string} text */
    send(text) {
      this.port.postMessage({ type: "websocket.receive", text });
    }

    close() {
      this.port.postMessage({ type: "websocket.disconnect", code: 1001 });
      this.port.onmessage = null;
      this.readyState = 3;
      sockets.delete(this);
      app.removeEventListener("stopped", this.#lost);
    }
  };
  return () => sockets.forEach((socket) => socket.close());
}
