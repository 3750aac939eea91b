// @ts-check
// A tab that is hidden, or left. WebKit freezes a page that is left, in case of Back, and any
// transaction that it or its workers had open would then hold up every later save.

/** @param {() => unknown} end Lets go of the storage. @param {AbortSignal} [signal] */
export function beforeFreezing(end, signal) {
  addEventListener("pagehide", ({ persisted }) => persisted && end(), { signal });
}

/** @param {() => unknown} work It is not begun if the page is being left. */
export function whenHidden(work) {
  // A frozen page's timers do not run.
  document.addEventListener("visibilitychange", () => document.hidden && setTimeout(work));
}
