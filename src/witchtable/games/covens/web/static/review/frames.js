// The drawn moments, fetched in batches and a little ahead, so that a step seldom waits.

import { request } from "../../api.js";

/** @typedef {{regions: Record<string, string>, cues: import("../motion.js").Cue[]}} Frame */

const { dataset } = document.getElementById("review");
const AT_ONCE = Number(dataset.framesAtOnce);

/** Each moment's position in the record. @type {number[]} */
export const positions = JSON.parse(dataset.positions);
export const last = positions.length - 1;

/** @type {Map<string, Promise<any>>} */
const fetched = new Map();

/** @param {string} part @param {string} eyes @param {Record<string, number>} [more] @returns {Promise<any>} */
function fetchOnce(part, eyes, more = {}) {
  const url = `${document.body.dataset.api}/review/${part}?${new URLSearchParams({ ...more, ...(eyes && { eyes }) })}`;
  if (!fetched.has(url)) {
    fetched.set(url, request("GET", url));
    fetched.get(url).catch(() => fetched.delete(url));
  }
  return fetched.get(url);
}

/** @param {number} number @param {string} eyes A seat, or nothing for every card face up. @returns {Promise<Frame>} */
export async function frameAt(number, eyes) {
  const first = number - (number % AT_ONCE);
  const batch = await fetchOnce("frames", eyes, { first });
  for (const near of [first + AT_ONCE, first - AT_ONCE]) if (near >= 0 && near <= last) fetchOnce("frames", eyes, { first: near });
  return batch[number - first];
}

/** @param {string} eyes @returns {Promise<Record<string, string>>} */
export const stepsFor = (eyes) => fetchOnce("steps", eyes);
