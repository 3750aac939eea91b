// @ts-check
// The installed app opens at the table where it was left, as a notebook does. A tab has its address.

import { attempt } from "./attempt.js";
import { isTable, tableExists } from "./copies.js";
import { NAME, ROOT } from "./release.js";

const KEY = `${NAME} last table`;
const isInstalled =
  Boolean(Reflect.get(navigator, "standalone")) || matchMedia("(display-mode: standalone)").matches;

/** @param {string} url */
export function noteLastPage(url) {
  const [page] = url.split(/[?#]/);
  if (isInstalled)
    attempt(() => (isTable(page) ? localStorage.setItem(KEY, page) : localStorage.removeItem(KEY)));
}

/** @returns {Promise<string>} The address of the first page to show. */
export async function whereToOpen() {
  const last = isInstalled && location.href === ROOT && attempt(() => localStorage.getItem(KEY));
  return last && (await tableExists(last).catch(() => false)) ? last : location.href;
}
