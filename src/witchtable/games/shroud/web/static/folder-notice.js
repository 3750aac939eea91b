// @ts-check
// Copying to the folder, and telling the writer when that has stopped or has set a file aside.

import {
  askToAllow,
  chosenFolder,
  forgetFolder,
  forgetSetAside,
  isAllowed,
  namesSetAside,
} from "./folder.js";

/** @typedef {import("./folder.js").Folder} Folder */

const stopped = /** @type {HTMLElement} */ (document.getElementById("copying-stopped"));
const setAside = /** @type {HTMLElement} */ (document.getElementById("set-aside"));

/** @param {HTMLElement} notice @param {string} words With none, it is hidden. */
function say(notice, words) {
  notice.hidden = !words;
  /** @type {HTMLElement} */ (notice.querySelector("p")).textContent = words;
}

function tellOfSetAside() {
  const names = namesSetAside();
  const kept = `It is kept there as “${names.at(-1)}”`;
  const more = names.length > 1 ? `, with ${names.length - 1} more set aside before it` : "";
  const words = `The folder had a different version of a story's file. ${kept}${more}.`;
  say(setAside, names.length ? `${words} Edits in the folder do not change the story.` : "");
}

/** @param {Folder} folder @param {(folder: Folder) => Promise<void>} copy @returns {Promise<string>} */
async function faultIn(folder, copy) {
  if (!(await isAllowed(folder))) return "This browser needs your permission again.";
  return copy(folder).then(
    () => "",
    (error) => (error.name === "NotFoundError" ? "It has been moved or deleted." : error.message),
  );
}

/**
 * @param {(folder: Folder) => Promise<void>} copy
 * @returns {Promise<{folder?: Folder | null, fault: string}>}
 */
export async function withFolder(copy) {
  const folder = await chosenFolder().catch(() => null);
  const fault = folder ? await faultIn(folder, copy) : "";
  say(stopped, fault && `Copying to the folder “${folder?.name}” has stopped. ${fault}`);
  const allow = folder && !(await isAllowed(folder));
  button(stopped, "again").textContent = allow ? "Allow it again" : "Try again";
  tellOfSetAside();
  return { folder, fault };
}

/** @param {HTMLElement} notice @param {string} value */
const button = (notice, value) =>
  /** @type {HTMLElement} */ (notice.querySelector(`[value=${value}]`));

/** @param {() => unknown} copyNow Called once the writer has answered a notice that copying stopped. */
export function whenAnswered(copyNow) {
  button(stopped, "again").addEventListener("click", async () => {
    const folder = await chosenFolder();
    if (folder) await askToAllow(folder);
    copyNow();
  });
  button(stopped, "stop").addEventListener("click", () => forgetFolder().then(copyNow));
}

button(setAside, "seen").addEventListener("click", () => {
  forgetSetAside();
  tellOfSetAside();
});
