// @ts-check
// Work for when the tab is hidden, which must not be begun if the page is being left. WebKit freezes
// such a page for Back, and a transaction that it had open would hold up every later save.

/** @param {() => unknown} work */
export function whenHidden(work) {
  // A frozen page's timers do not run.
  document.addEventListener("visibilitychange", () => document.hidden && setTimeout(work));
}
