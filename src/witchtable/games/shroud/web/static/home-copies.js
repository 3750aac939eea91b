// @ts-check
// On a device, the home page reminds a writer to keep a copy, and offers to keep them in a folder.

import { chooseFolder, forgetFolder, hasFolders, isInFolder, keepInFolder } from "./folder.js";
import { whenAnswered, withFolder } from "./folder-notice.js";
import { codes } from "./reminder.js";

const section = /** @type {HTMLElement} */ (document.getElementById("folder"));
const status = /** @type {HTMLElement} */ (section.querySelector("[role=status]"));
/** When each story was last changed. @type {number[]} */
const changes = JSON.parse(section.dataset.changes ?? "[]");

/** @param {string} words @param {string[]} buttons */
function show(words, ...buttons) {
  status.textContent = words;
  for (const button of section.querySelectorAll("button")) {
    button.hidden = !buttons.includes(button.value);
  }
}

/** One story's fault holds up no other. @param {import("./folder.js").Folder} folder */
async function copyAll(folder) {
  show(`Copying to “${folder.name}”…`, "stop");
  const faults = [];
  for (const [index, code] of codes.entries()) {
    try {
      if (!(await isInFolder(folder, code, changes[index]))) {
        await keepInFolder(folder, code, changes[index]);
      }
    } catch (error) {
      faults.push(error);
    }
  }
  if (faults.length) throw faults[0];
}

async function catchUp() {
  const { folder, fault } = await withFolder(copyAll);
  if (!folder) show("", "choose");
  else if (fault) show(`Not everything is being copied to “${folder.name}”.`, "choose", "stop");
  else show(`Every story has been copied to “${folder.name}”.`, "stop");
}

/** @param {Error} error */
function explain(error) {
  if (error.name !== "AbortError") show(`The folder cannot be used. ${error.message}`, "choose");
}

const notices = /** @type {HTMLElement} */ (document.querySelector(".copy-notices"));
document.querySelector("main > h1")?.after(notices);
section.hidden = !hasFolders;
for (const button of section.querySelectorAll("button")) {
  const act = button.value === "choose" ? chooseFolder : forgetFolder;
  button.addEventListener("click", () => act().then(catchUp).catch(explain));
}
whenAnswered(catchUp);
catchUp().catch(explain);
