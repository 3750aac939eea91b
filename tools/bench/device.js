// The player of tools/bench/device.py. It runs in the site's outer page, and times by that page's clock.

const SHOWN = "body > iframe:not(.arriving, [inert])";
const READY = "[data-prompt]:not([aria-busy])";
const ASKED = `.play:has(${READY} .why)`;
const PICKS = `${ASKED} :is([data-prompt] [data-pick]:not([aria-pressed=true]), .target[data-pick$=" hunt"]), ${READY} .pick`;
const CHOICES = `${ASKED} :is([data-action*=turn], [data-action*=look]), #prompt-panel ${READY}:has(.why) [data-action], ${READY} .replies button, ${READY} :is(#throw, #tray-roll > .primary)`;

const PATIENCE_MS = 90_000;

let seed = 1;
const pick = (all) => all[(seed = (seed * 48271) % 2147483647) % all.length];
const frame = () => new Promise(requestAnimationFrame);
const page = () => document.querySelector(SHOWN)?.contentDocument ?? document;
const shown = (selector, text = "") => [...page().querySelectorAll(selector)].filter((each) => each.getClientRects().length && each.textContent.includes(text));

async function until(look) {
  const deadline = performance.now() + PATIENCE_MS;
  for (let found; performance.now() < deadline; await frame()) if ((found = look())) return found;
  throw new Error(`It never happened: ${look}\n${page().querySelector("#prompt-panel")?.innerText}`);
}

async function press(text, selector = "a, button") {
  (await until(() => shown(selector, text)[0])).click();
  shown("dialog[open] [value=here]")[0]?.click(); // WebKit asks a writer to install the app
}

const live = () => until(() => page().body?.dataset.live === "on");

async function timed(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

async function api(path, body) {
  const how = body && { method: "POST", body: typeof body === "string" ? body : JSON.stringify(body) };
  const { base } = await until(() => page() !== document && page().documentElement.dataset); // none is shown between two pages
  return (await fetch(`${base}/api/${path}`, how)).json();
}

async function openTable(settings) {
  const { code } = await api("tables", { start: true, pace: "instant", ...settings });
  await go(() => outerPage.assign(`${page().documentElement.dataset.base}/t/${code}`));
  await live();
}

async function go(leave) {
  const old = page();
  await leave();
  await until(() => page() !== old && page() !== document);
}

const offered = () => until(() => shown(`${CHOICES}, ${PICKS}, ${READY} #open-roll, #rematch`).length);
const asked = () => live().then(offered);

/** From the tap until the frame in which the next prompt is there, or null once the game is over. */
async function move(isReady = asked) {
  await isReady();
  if (shown("#rematch").length) return null;
  if (!shown("#tray-roll").length) shown("#open-roll")[0]?.click();
  pick(shown(PICKS))?.click();
  await frame();
  const choice = pick(shown(CHOICES).filter((each) => !each.disabled));
  if (!choice) return move(); // another town's move took it away
  const isBusy = () => page().querySelector("[data-prompt][aria-busy]");
  let sent;
  const time = await timed(async () => {
    choice.click();
    sent = isBusy();
    await until(() => !isBusy());
  });
  return sent ? time : move(); // a tap that only turns to the next question is not counted
}

async function moves(count, settings) {
  const times = [];
  while (times.length < count) {
    await openTable(settings(times.length));
    for (let time; times.length < count && (time = await move()) !== null; ) times.push(time);
  }
  return times;
}

/** Cunning bots play game after game with no pauses, and each is reviewed. */
async function keepBotsBusy(isWanted) {
  const pause = () => new Promise((wake) => setTimeout(wake, 500));
  while (isWanted()) {
    const { code } = await api("tables", { game: "covens", seat: 1, start: true, pace: "instant" });
    await api(`tables/${code}/actions`, { do: "bot", seat: 1 });
    while (!(await api(`tables/${code}?since=999999`)).over) await pause();
    while (!(await api(`tables/${code}/review`)).review) await pause();
  }
}

return {
  async firstVisit(...taps) {
    await until(() => performance.getEntriesByType("navigation")[0].domContentLoadedEventEnd);
    await until(() => performance.getEntriesByName("first-contentful-paint").length);
    const [{ domContentLoadedEventEnd }] = performance.getEntriesByType("navigation");
    const home = Math.max(domContentLoadedEventEnd, performance.getEntriesByName("first-contentful-paint")[0].startTime);
    for (const text of taps) await go(() => press(text));
    await move();
    return [home, performance.now()];
  },
  async fetched() {
    while (!(await caches.match(`${page().documentElement.dataset.base}/python/bots.bundle`))) await frame();
  },
  asked,
  moveHere: () => move(offered).then(() => performance.now()),
  async playOn() {
    await go(() => press("", ".my-tables a"));
    await move(offered); // on the page's copy
    return performance.now();
  },
  async pages(rounds) {
    const times = [];
    for (let round = 0; round < rounds; round++) {
      for (const link of [".brand", "a[href$='/rules/covens']", ".brand", "a[href$='/new/shroud']", ".brand", ".my-tables a"]) {
        shown("#menu")[0]?.click(); // on a phone, the card table's way home lies behind it
        times.push(await timed(() => go(() => press("", link))));
        await new Promise((wake) => setTimeout(wake, 300));
      }
    }
    return times;
  },
  cardMoves: (count) => moves(count, (made) => ({ game: "covens", seat: made < count / 2 ? 1 : 0 })),
  storyMoves: (count) => moves(count, () => ({ game: "shroud" })),
  async busyMoves(count) {
    let times;
    const busy = keepBotsBusy(() => !times);
    times = await moves(count, () => ({ game: "shroud" }));
    await busy;
    return times;
  },
  keepStory: (record) => api("stories", record),
  async longStory(code, count) {
    await until(() => "running" in document.documentElement.dataset && page() !== document);
    const times = [await timed(() => go(() => outerPage.assign(`${page().documentElement.dataset.base}/t/${code}`)).then(live))];
    while (times.length <= count) times.push(await move());
    return times;
  },
};
