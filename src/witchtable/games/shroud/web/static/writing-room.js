// Room to write: a box that grows and stays above a phone's keyboard, and a full-screen mode.

// On a device this page is in a frame, and only the outer page knows about the keyboard.
const view = (window.outerPage ? top : window).visualViewport;

/** @param {HTMLTextAreaElement} field */
export function grow(field) {
  if (CSS.supports("field-sizing", "content")) return;
  // Its editor holds its height meanwhile, or the page would shorten and jump.
  field.parentElement.style.minHeight = `${field.parentElement.offsetHeight}px`;
  field.style.height = "auto";
  field.style.height = `${field.scrollHeight + 2}px`;
  field.parentElement.style.minHeight = "";
}

/** While the writer types at the end, the last line and the buttons under it stay in sight. */
export function keepInSight() {
  const field = document.activeElement;
  if (!field.matches(".editor:not(.full) textarea") || field.selectionEnd < field.value.length) return;
  const hidden = field.parentElement.getBoundingClientRect().bottom - (view.offsetTop + view.height);
  if (hidden > 0) (field.closest(".side") ?? window).scrollBy(0, hidden);
}

/** @param {HTMLElement} editor @param {boolean} full */
export function setFullScreen(editor, full) {
  if (editor.classList.contains("full") === full) return;
  editor.classList.toggle("full", full);
  editor.querySelector("[data-full]").ariaPressed = String(full);
  grow(editor.querySelector("textarea"));
  if (!full) editor.scrollIntoView({ block: "nearest" });
}

/** An iPhone's keyboard covers the page without making it shorter. */
function measure() {
  const { style } = document.documentElement;
  const [above, below] = view.scale > 1.01 ? [0, 0] : [view.offsetTop, innerHeight - view.offsetTop - view.height];
  style.setProperty("--unseen-above", `${above}px`);
  style.setProperty("--unseen-below", `${Math.max(below, 0)}px`);
}

const leaving = new AbortController();
addEventListener("pagehide", ({ persisted }) => persisted || leaving.abort());
for (const [sign, job] of [["scroll", measure], ["resize", measure], ["resize", keepInSight]]) view.addEventListener(sign, job, leaving);

// These buttons leave the caret where it is, and the keyboard up.
document.addEventListener("mousedown", (event) => event.target.closest(".editor :is(.tool, .in-hand, .names, .invitation)") && event.preventDefault());

document.addEventListener("click", ({ target }) => {
  const editor = target.closest("[data-full]")?.closest(".editor");
  if (!editor) return;
  setFullScreen(editor, !editor.classList.contains("full"));
  editor.querySelector("textarea").focus();
});

document.addEventListener("keydown", ({ key, target, defaultPrevented }) => {
  if (key === "Escape" && !defaultPrevented && target.closest(".editor.full")) setFullScreen(target.closest(".editor"), false);
});
