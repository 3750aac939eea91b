// Replacing a region of the page without disturbing what the player is doing in it.

/** A field that the player has left alone takes whatever the server now says. @param {HTMLElement} field */
function isTouched(field) {
  if (["radio", "checkbox"].includes(field.type)) return field.checked !== field.defaultChecked;
  return field.value !== field.defaultValue || field.tagName === "DETAILS";
}

/** @param {HTMLElement} region @returns {() => void} Puts typing, ticks and open folds back. */
function keepState(region) {
  const kept = [...region.querySelectorAll("input[id]:not([readonly]), textarea[id], select[id], details[id]")].filter(isTouched).map(
    ({ id, value, checked, open, selectionStart, selectionEnd }) => ({ id, value, checked, open, selectionStart, selectionEnd }),
  );
  return () => {
    for (const { id, value, checked, open, selectionStart, selectionEnd } of kept) {
      const element = document.getElementById(id);
      if (!element) continue;
      if (element.tagName === "DETAILS") element.open = open;
      else if (["radio", "checkbox"].includes(element.type)) element.checked = checked;
      else if (element.type !== "file") element.value = value;
      if (typeof selectionStart === "number") element.setSelectionRange(selectionStart, selectionEnd);
    }
  };
}

/** @param {HTMLElement} region @returns {() => void} Gives the focus to the same control, or to the new question. */
function keepFocus(region) {
  const focused = document.activeElement;
  if (!region.contains(focused) || focused === region) return () => {};
  return () => {
    const twin = (element) => (focused.id ? element.id === focused.id : element.outerHTML === focused.outerHTML);
    const next = [...region.querySelectorAll(focused.tagName)].find(twin) ?? region.querySelector("[tabindex='-1']");
    (next ?? region.closest("[tabindex]"))?.focus({ preventScroll: true });
  };
}

/** @param {HTMLElement} region @returns {() => void} A log that was read to its end stays there. */
function keepEnd(region) {
  const atEnd = region.scrollHeight - region.scrollTop - region.clientHeight < 40;
  return () => {
    if ("follow" in region.dataset && atEnd) region.scrollTop = region.scrollHeight;
  };
}

/** @param {HTMLElement} region @param {string} html */
function replaceRegion(region, html) {
  const restorers = [keepState(region), keepFocus(region), keepEnd(region)];
  region.innerHTML = html;
  region.removeAttribute("aria-busy");
  restorers.forEach((restore) => restore());
}

/** @param {Record<string, string>} regions */
export function replaceRegions(regions) {
  for (const [name, html] of Object.entries(regions)) {
    const region = document.querySelector(`[data-region="${name}"]`);
    if (region) replaceRegion(region, html);
  }
}

for (const log of document.querySelectorAll("[data-follow]")) log.scrollTop = log.scrollHeight;
