// @ts-check
// The steps that install the site, for a browser that erases a tab's storage.

/** @param {ParentNode} holder It holds installing.html. */
export function showSteps(holder) {
  const isApple = /Mac|iP/.test(navigator.platform);
  // An iPad calls itself a Mac, but no Mac has a touch screen.
  const kind = !isApple ? "other" : navigator.maxTouchPoints > 0 ? "touch" : "mac";
  holder.querySelector(`[data-installs-on=${kind}]`)?.removeAttribute("hidden");
}
