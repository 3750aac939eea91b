// The owner's spells on the new-table form: remembered, saved as a file, and opened from one.

import { base, request } from "../api.js";
import { saveFile } from "../saving.js";
import { recall, remember } from "../storage.js";
import { whenPicked } from "../upload.js";
import { fillTiles, OURS, readTiles, reviewTiles, tilesAreValid } from "./spell-tiles.js";

const TILES = "spell tiles";
const CHOICE = "spell set";
const own = document.getElementById("own-spells");
const choices = [...own.form.elements[own.name]];
const form = document.getElementById("spell-form");
const report = document.getElementById("spell-report");

/** @param {string} message @param {boolean} [failed] */
function tell(message, failed = false) {
  report.textContent = message;
  report.classList.toggle("failed", failed);
}

function refresh() {
  form.hidden = form.disabled = !own.checked;
  own.value = JSON.stringify(readTiles());
  reviewTiles();
}

function keep() {
  refresh();
  remember(TILES, own.value);
  tell("");
}

/** Also takes up what another tab has changed, or the next edit here would undo it. */
function restoreTiles() {
  const kept = recall(TILES);
  if (kept && kept !== own.value) fillTiles(JSON.parse(kept));
  refresh();
}

async function save() {
  if (!tilesAreValid()) return;
  try {
    const { text } = await request("POST", `${base}/api/spells/file`, { tiles: readTiles() });
    saveFile(new Blob([text], { type: "application/toml" }), "my-spells.toml");
  } catch (error) {
    tell(error.message, true);
  }
}

whenPicked("spell-file", async (file) => {
  tell(`Reading ${file.name}…`);
  try {
    fillTiles(await request("POST", `${base}/api/spells`, file));
    keep();
    tell(`The tiles above are now those of ${file.name}.`);
  } catch (error) {
    tell(`${file.name} was not opened, so the tiles are as they were. ${error.message}`, true);
  }
  report.scrollIntoView({ block: "nearest" });
});

document.getElementById("save-spells").addEventListener("click", save);
document.getElementById("reset-spells").addEventListener("click", () => {
  if (!confirm("Replace these tiles with ours?")) return;
  fillTiles(OURS);
  keep();
});
document.getElementById("spell-tiles").addEventListener("input", keep);
for (const choice of choices) {
  choice.addEventListener("change", () => {
    remember(CHOICE, choice.id);
    refresh();
  });
}

addEventListener("storage", restoreTiles);
// After Back, a browser ticks the old choice again without any event of its own.
addEventListener("pageshow", restoreTiles);

(choices.find(({ id }) => id === recall(CHOICE)) ?? choices[0]).checked = true;
fillTiles(OURS);
restoreTiles();
