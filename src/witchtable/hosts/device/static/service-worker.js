// Keeps one release on the device, and serves nothing but that. The build puts `RELEASE` before this.
// It is no module, since Firefox has those in service workers only from version 147.

const ROOT = registration.scope;
const NAME = `witchtable ${new URL(ROOT).pathname}`;
const CACHE = `${NAME} ${RELEASE.id}`;
const FOR_GOOD = { "cache-control": "max-age=31536000, immutable" };
const STALLED_MS = 30_000;
const LINGER_MS = 60_000; // a browser ends a worker that takes minutes over one message

/** @type {Map<string, Response>} What Python has drawn for frames that are about to ask. */
const expected = new Map();
/** @type {Map<string, {bytes: number, kept: Promise<void>, failure?: string}>} */
const downloads = new Map();
/** @type {Record<string, Blob | undefined>} Each small file is a slice of one of these. */
const bundles = {};

/** @param {BodyInit} body @param {string} type @param {Record<string, string>} [more] */
const served = (body, type, more) => new Response(body, { headers: { "content-type": type, "content-security-policy": RELEASE.policy, ...more } });
/** @param {string} path */
const cached = (path) => caches.match(ROOT + path, { cacheName: CACHE });
/** @param {string} path @param {Response} response */
const keep = async (path, response) => (await caches.open(CACHE)).put(ROOT + path, response);

/**
 * Files come gzipped, whatever the host does. Each is checked, so a release is never a mixture.
 * @param {string} path @param {(bytes: number) => void} count
 */
async function fetchFile(path, count) {
  const { source, type, hash } = RELEASE.files[path];
  const stalled = new AbortController();
  const watch = () => setTimeout(() => stalled.abort(), STALLED_MS);
  let timer = watch();
  const counter = new TransformStream({
    transform(chunk, out) {
      clearTimeout(timer);
      timer = watch();
      count(chunk.length);
      out.enqueue(chunk);
    },
  });
  const stream = (await fetch(ROOT + source, { cache: "no-cache", signal: stalled.signal })).body.pipeThrough(counter);
  const bytes = await new Response(stream.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
  const digest = btoa(String.fromCharCode(...new Uint8Array(await crypto.subtle.digest("SHA-256", bytes))));
  if (digest !== hash) throw new TypeError(`${source} is not of this release.`);
  return served(bytes, type, { etag: hash });
}

/** @param {string} path It is fetched once, however many ask. */
function download(path) {
  if (!downloads.has(path) || downloads.get(path).failure) {
    const state = { bytes: 0 };
    state.kept = fetchFile(path, (bytes) => (state.bytes += bytes)).then((file) => keep(path, file));
    state.kept.then(() => downloads.delete(path), (error) => (state.failure = error.name));
    downloads.set(path, state);
  }
  return downloads.get(path);
}

/** @param {string} path @returns {Promise<Response>} */
const file = async (path) => (await cached(path)) ?? download(path).kept.then(() => cached(path));

/** A first release waits only for its shell, and then starts on Python. A later one must be whole before it can take over. */
async function install() {
  const notYet = registration.active ? [] : Object.values(RELEASE.parts).flat();
  const take = async ([path, { hash }]) => {
    const held = await caches.match(ROOT + path);
    if (held?.headers.get("etag") === hash) await keep(path, held);
    else if (held || !notYet.includes(path)) await file(path);
  };
  await Promise.all(Object.entries(RELEASE.files).map(take));
  for (const path of RELEASE.parts.interpreter) if (!(await cached(path))) download(path);
}

async function forgetOlder() {
  // A release that is still arriving has a cache too, and those are listed oldest first.
  const ours = (await caches.keys()).filter((name) => name.startsWith(`${NAME} `));
  const older = registration.installing || registration.waiting ? ours.slice(0, ours.indexOf(CACHE)) : ours.filter((name) => name !== CACHE);
  await Promise.all(older.map((name) => caches.delete(name)));
}

/** @param {string} path Of a page whose addresses start with `./`, which may now be shown at any depth. */
async function pageAt(path) {
  const html = await (await slice(path)).text();
  return served(html.replaceAll('="./', `="${ROOT}`), "text/html; charset=utf-8");
}

/** @param {string} path A static file's folder is named for its contents, so the host's copy will do until ours is here. */
async function slice(path) {
  const [whole, start, end, type] = RELEASE.slices[path];
  bundles[whole] ??= await (await (whole === RELEASE.shell ? file(whole) : cached(whole)))?.blob();
  return bundles[whole] ? served(bundles[whole].slice(start, end), type, FOR_GOOD) : fetch(ROOT + path);
}

const CALLS = {
  serves: (url) => Object.hasOwn(RELEASE.slices, url.slice(ROOT.length)),
  expect: (url, type, text) => void expected.set(url, served(text, type)),
  /**
   * Asked again and again, for as long as a page waits.
   * @param {string[]} paths @param {boolean} isNewTry It is not told of earlier failures. @returns {Promise<number>} The bytes still to come.
   */
  async fetch(paths, isNewTry) {
    let left = 0;
    for (const path of paths) {
      const state = (!isNewTry && downloads.get(path)) || (!(await cached(path)) && download(path));
      if (state.failure) throw new Error(state.failure);
      if (state) left += Math.max(1, RELEASE.files[path].size - state.bytes);
    }
    return left;
  },
  async takeOver() {
    const pages = await clients.matchAll({ includeUncontrolled: true });
    const alone = pages.filter((page) => page.frameType !== "nested" && page.url.startsWith(ROOT)).length <= 1;
    if (alone) skipWaiting();
    return alone;
  },
};

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(forgetOlder().then(() => clients.claim())));
/** A download goes on even if its page is closed. @param {{name: string, values: any[], reply: MessagePort}} asked */
async function answer({ name, values, reply }) {
  try {
    reply.postMessage({ result: await CALLS[name](...values) });
  } catch (error) {
    reply.postMessage({ error: error.message });
  }
  const finished = Promise.allSettled([...downloads.values()].map(({ kept }) => kept));
  await Promise.race([finished, new Promise((wake) => setTimeout(wake, LINGER_MS))]);
}

addEventListener("message", (event) => event.waitUntil(answer(event.data)));

addEventListener("fetch", (event) => {
  const { mode, destination } = event.request;
  const [url] = event.request.url.split("#");
  if (!url.startsWith(ROOT)) return;
  const [path] = url.slice(ROOT.length).split("?");
  if (Object.hasOwn(RELEASE.slices, path)) return event.respondWith(slice(path));
  // Python asks for these in the middle of an import, which must not wait for a download.
  if (RELEASE.parts.bots.includes(path)) return event.respondWith(cached(path).then((held) => held ?? new Response(null, { status: 504 })));
  if (Object.hasOwn(RELEASE.files, path)) return event.respondWith(file(path));
  if (path === "index.html") return event.respondWith(Response.redirect(ROOT));
  // Other sites may live under this one's path, and are left alone.
  if (mode !== "navigate" || !RELEASE.routes.includes(path.split("/")[0])) return;
  if (destination !== "iframe") return event.respondWith(pageAt(RELEASE.outerPage));
  event.respondWith(expected.get(url) ?? pageAt(RELEASE.unexpectedPage));
  expected.delete(url);
});
