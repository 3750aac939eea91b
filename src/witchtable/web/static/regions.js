// Replacing a region of the page without disturbing what the player is doing in it.

/** The field in which an input method is at work. @type {HTMLElement | null} */
let composing = null;
document.addEventListener("compositionstart", ({ target }) => (composing = target));
document.addEventListener("compositionend", () => (composing = null));

const LONGEST_PRESS_MS = 1_000;
let press = Promise.resolve();

document.addEventListener("mousedown", ({ target }) => {
  if (!target.closest("[data-region] :is(button, a, label, summary):not([data-repeats])")) return;
  press = new Promise((over) => {
    addEventListener("mouseup", () => setTimeout(over), { once: true }); // after its click
    setTimeout(over, LONGEST_PRESS_MS);
  });
});

/** A control that is replaced while the mouse is down on it gets no click. @returns {Promise<void>} */
export const pressOver = () => press;

/** A field that the player has left alone takes whatever the server now says. @param {HTMLElement} field */
function isTouched(field) {
  if (field.type === "radio") return field.checked && !field.defaultChecked;
  if (field.type === "checkbox") return field.checked !== field.defaultChecked;
  return field.value !== field.defaultValue || field.tagName === "DETAILS";
}

/** @param {HTMLElement} region @returns {() => void} Puts typing, ticks and open folds back. */
function keepState(region) {
  const kept = [...region.querySelectorAll("input[id]:not([readonly]), textarea[id], select[id], details[id]")].filter(isTouched).map(
    (old) => ({ old, value: old.value, checked: old.checked, open: old.open, start: old.selectionStart, end: old.selectionEnd }),
  );
  return () => {
    for (const { old, value, checked, open, start, end } of kept) {
      const element = document.getElementById(old.id);
      if (!element || element === old || element.dataset.draft !== old.dataset.draft) continue;
      if (element.tagName === "DETAILS") element.open = open;
      else if (["radio", "checkbox"].includes(element.type)) element.checked = checked;
      else if (element.type !== "file") element.value = value;
      if (typeof start === "number") element.setSelectionRange(start, end);
    }
  };
}

/** @param {HTMLElement} region @returns {() => void} Gives the focus to the same control, or to the new question. */
function keepFocus(region) {
  const focused = document.activeElement;
  if (!region.contains(focused) || focused === region) return () => {};
  return () => {
    if (focused.isConnected) return;
    const twin = (element) => (focused.id ? element.id === focused.id : element.outerHTML === focused.outerHTML);
    const next = [...region.querySelectorAll(focused.tagName)].find(twin) ?? region.querySelector("[tabindex='-1']");
    (next ?? region.closest("[tabindex]"))?.focus({ preventScroll: true });
  };
}

/** @param {HTMLElement} region @returns {() => void} A log that was read to its end stays there. */
function keepEnd(region) {
  // Only a log is measured, since each measuring lays the whole page out again.
  const atEnd = "follow" in region.dataset && region.scrollHeight - region.scrollTop - region.clientHeight < 40;
  return () => {
    if (atEnd) region.scrollTop = region.scrollHeight;
  };
}

/** @param {Node} root @param {Element | null} element @returns {Element[]} From a child of the root down to the element. */
const pathTo = (root, element) => (!element || element === root ? [] : [...pathTo(root, element.parentNode), element]);

/** Whether it is folded or hidden is the player's doing. @param {Element} old @param {Element} fresh */
function copyAttributes(old, fresh) {
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    if (["hidden", "open"].includes(name) || old.getAttribute(name) === fresh.getAttribute(name)) continue;
    if (fresh.hasAttribute(name)) old.setAttribute(name, fresh.getAttribute(name));
    else old.removeAttribute(name);
  }
}

/**
 * Replaces all but one control, which never leaves the page: that would cut short a composition or a press.
 * @param {HTMLElement} region @param {HTMLElement} held @param {string} html
 * @returns {boolean} False if the new drawing has no such control in such a place.
 */
function replaceAround(region, held, html) {
  const { content } = Object.assign(document.createElement("template"), { innerHTML: html });
  const [oldPath, freshPath] = [pathTo(region, held), pathTo(content, content.getElementById(held.id))];
  if (String(oldPath.map(({ tagName }) => tagName)) !== String(freshPath.map(({ tagName }) => tagName))) return false;
  oldPath.forEach((old, depth) => {
    const fresh = freshPath[depth];
    const siblings = [...fresh.parentNode.childNodes];
    for (const node of [...old.parentNode.childNodes]) if (node !== old) node.remove();
    old.before(...siblings.slice(0, siblings.indexOf(fresh)));
    old.after(...siblings.slice(siblings.indexOf(fresh) + 1));
    copyAttributes(old, fresh);
  });
  return true;
}

/** A socket begins with every region, and most are as they stand. @param {HTMLElement} region @param {string} html */
function fill(region, html) {
  const fresh = Object.assign(region.cloneNode(), { innerHTML: html });
  if (!fresh.isEqualNode(region)) region.replaceChildren(...fresh.childNodes);
}

/** @param {HTMLElement} region @param {string} html @returns {() => void} Puts the focus back. */
function replaceRegion(region, html) {
  const [restoreState, restoreFocus] = [keepState(region), keepFocus(region)];
  const held = region.contains(composing) ? composing : region.querySelector("[data-repeats]:active");
  if (!held || !replaceAround(region, held, html)) fill(region, html);
  region.removeAttribute("aria-busy");
  restoreState();
  return restoreFocus;
}

/** Measuring or focusing makes the browser lay out the page, so neither is done between regions. @param {Record<string, string>} regions */
export function replaceRegions(regions) {
  const logs = [...document.querySelectorAll("[data-follow]")].filter(({ dataset }) => dataset.region in regions);
  const restorers = logs.map(keepEnd);
  for (const [name, html] of Object.entries(regions)) {
    const region = document.querySelector(`[data-region="${name}"]`);
    if (region) restorers.unshift(replaceRegion(region, html));
  }
  restorers.forEach((restore) => restore());
}

for (const log of document.querySelectorAll("[data-follow]")) log.scrollTop = log.scrollHeight;
