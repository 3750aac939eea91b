// Searching the story.

import { request, toast } from "../api.js";

/** @typedef {{place: number, scene: number, snippet: string, marks: [number, number][], kind: string}} Hit */

const MOST_HITS = 100;
const LABELS = { character: "A character", place: "A place", thread: "A thread", note: "A note" };
const search = document.querySelector("#search input");
const list = document.getElementById("hits");

/** @param {string} tag @param {string} textContent */
const element = (tag, textContent) => Object.assign(document.createElement(tag), { textContent });

/** @param {Hit} hit @returns {(string | HTMLElement)[]} */
function marked({ snippet, marks }) {
  const [characters, cuts] = [[...snippet], [0, ...marks.flat()]];
  const pieces = cuts.map((cut, at) => characters.slice(cut, cuts[at + 1]).join(""));
  return pieces.map((piece, at) => (at % 2 ? element("mark", piece) : piece));
}

/** @param {Hit} hit */
function linkTo(hit) {
  const { scene, kind } = hit;
  const heading = kind === "title" && document.querySelector(`.scenes [data-scene="${scene}"]`);
  const at = heading ? heading.dataset.place : hit.place;
  const link = Object.assign(document.createElement("a"), { href: `?at=${at}#at-${at}` });
  link.dataset.at = at;
  link.append(element("small", LABELS[kind] ?? (scene ? `Scene ${scene}` : "The beginning")), ...marked(hit));
  return link;
}

async function find() {
  const query = search.value;
  if (!query.trim()) return list.replaceChildren();
  /** @type {Hit[]} */
  const hits = await request("GET", `${document.body.dataset.api}/search?q=${encodeURIComponent(query)}`);
  if (query !== search.value) return;
  list.replaceChildren(...hits.map(linkTo));
  if (!hits.length) list.append("Nothing found.");
  if (hits.length === MOST_HITS) list.append(`These are the latest ${MOST_HITS}. Add a word to narrow the search.`);
}

let timer;
let searching = Promise.resolve();
search.addEventListener("input", () => {
  clearTimeout(timer);
  // One at a time, so that typing on in a long story does not pile searches up.
  const mine = (timer = setTimeout(() => {
    searching = searching.then(() => mine === timer && find()).catch((error) => toast(error.message));
  }, 250));
});
