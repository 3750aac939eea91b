// @ts-check
// On a slow line a page is seen before its scripts have come. A button that is tapped meanwhile is
// pressed once they have. Not a module, since modules are what it waits for.

{
  /** @type {HTMLButtonElement | undefined} */
  let tapped;

  /** @param {Event} event */
  const hold = (event) => {
    const button = /** @type {Element} */ (event.target).closest("button");
    if (!button || !event.isTrusted) return;
    event.preventDefault(); // or its form would load the page again
    event.stopImmediatePropagation();
    tapped?.removeAttribute("data-working");
    tapped = button;
    tapped.toggleAttribute("data-working", true);
  };

  addEventListener("click", hold, { capture: true });
  addEventListener("DOMContentLoaded", () => {
    removeEventListener("click", hold, { capture: true });
    tapped?.removeAttribute("data-working");
    setTimeout(() => tapped?.click()); // after the others who listen for this moment
  });
}
