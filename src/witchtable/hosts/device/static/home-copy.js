// @ts-check
// When the home page is copied. Python must draw it, so that is done while the player is not waiting.

import { copyHomePage, dropOldCopies } from "./copies.js";
import { whenHidden } from "./hiding.js";
import { ROOT } from "./release.js";
import { hasStarted } from "./starting.js";

const QUIET_MS = 1_500;

/**
 * @param {import("./frame.js").Pages} pages
 * @returns {{saved: () => void, deleted: () => void}} To be called when a table is.
 */
export function keepHomeCopied(pages) {
  let hasNews = true;
  /** @type {number | undefined} */
  let timer;

  /** @param {boolean} isWanted Whether for any news, and not only for a table that has come or gone. */
  async function copy(isWanted) {
    if (!hasStarted()) return;
    const draw = async () => {
      hasNews = false;
      const response = await pages.ask(new Request(ROOT));
      return response.ok ? response.text() : undefined;
    };
    await copyHomePage(draw, isWanted && hasNews)
      .finally(dropOldCopies)
      .catch(() => {}); // the next visit only starts a little later
  }

  function later() {
    clearTimeout(timer);
    timer = setTimeout(
      () => copy(document.hidden || location.href === ROOT),
      document.hidden ? 0 : QUIET_MS,
    );
  }

  addEventListener("page shown", later);
  whenHidden(() => copy(true));
  return {
    saved() {
      hasNews = true;
      later();
    },
    deleted: () => void copy(true),
  };
}
