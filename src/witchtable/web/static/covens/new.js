// The new-table form: reading an uploaded spell file, and remembering the player's name.

import { base, request } from "../api.js";
import { recall, remember } from "../storage.js";

const form = document.getElementById("new-table");
const own = document.getElementById("own-spells");
const file = document.getElementById("spell-file");
const report = document.getElementById("spell-report");

async function readSpells() {
  file.setCustomValidity("The spell file is still being read.");
  try {
    const tiles = await request("POST", `${base}/api/spells`, file.files[0] ?? new Blob());
    own.value = JSON.stringify(tiles);
    report.textContent = tiles.map(({ charm, curse }) => `${charm.name} / ${curse.name}`).join(", ");
    file.setCustomValidity("");
  } catch (error) {
    report.textContent = error.message;
    file.setCustomValidity(error.message);
  }
}

function showUpload() {
  document.getElementById("spell-upload").hidden = file.disabled = !own.checked;
  file.required = own.checked;
}

form.elements.name.value ||= recall("name") ?? "";
form.addEventListener("change", showUpload);
form.addEventListener("submit", () => remember("name", form.elements.name.value));
file.addEventListener("change", readSpells);
showUpload();
