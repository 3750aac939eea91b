// Spell tiles as the fields of a form, and back again.

import { all, byId } from "../elements.js";

/** @typedef {{name: string, effects: Record<string, number | boolean>, text?: string, house?: boolean}} Spell */
/** @typedef {{icons: string[], charm: Spell, curse: Spell}} Tile */

const SIDES = ["charm", "curse"];
const list = byId("spell-tiles");

/** @type {Tile[]} */
export const OURS = JSON.parse(byId("spell-form").dataset.ours);

/** @param {Element} box @param {string} name @returns {any[]} */
const parts = (box, name) => all(`[data-${name}]`, box);

/** @param {string} text */
const capitalised = (text) => text.replace(/^./u, (first) => first.toUpperCase());

/** @param {Spell} spell @returns {string} The same for two spells of one name and effect. */
const essence = ({ name, effects }) => `${name.toLowerCase()} ${Object.entries(effects).sort()}`;

/** @param {Element} side @returns {Spell} */
function readSpell(side) {
  const effects = {};
  for (const { type, checked, value, dataset } of parts(side, "effect")) {
    if (type === "checkbox" ? checked : value !== dataset.usual) effects[dataset.effect] = checked ?? Number(value);
  }
  const spell = { name: parts(side, "name")[0].value.replace(/\s+/g, " ").trim(), effects, text: parts(side, "text")[0].value };
  return { ...spell, house: OURS.some(({ curse }) => essence(curse) === essence(spell)) };
}

/** @returns {Tile[]} */
export function readTiles() {
  return [...list.children].map((box) => {
    const [charm, curse] = parts(box, "side").map(readSpell);
    return { icons: parts(box, "icon").map((field) => field.value), charm, curse };
  });
}

/** @param {Element} side @param {Spell} spell */
function fillSpell(side, { name, effects, text = "" }) {
  parts(side, "name")[0].value = capitalised(name);
  parts(side, "text")[0].value = text;
  for (const field of parts(side, "effect")) {
    if (field.type === "checkbox") field.checked = Boolean(effects[field.dataset.effect]);
    else field.value = effects[field.dataset.effect] ?? field.dataset.usual;
  }
}

/** @param {Tile[]} tiles */
export function fillTiles(tiles) {
  const boxes = tiles.map((tile, at) => {
    const box = document.importNode(byId("spell-tile").content.firstElementChild, true);
    box.querySelector("legend").textContent = `Tile ${at + 1}`;
    parts(box, "icon").forEach((field, place) => (field.value = tile.icons[place]));
    parts(box, "side").forEach((side, place) => fillSpell(side, tile[SIDES[place]]));
    return box;
  });
  list.replaceChildren(...boxes);
}

/** Sums up each side on its fold, and marks the names that a game would refuse. */
export function reviewTiles() {
  const owners = new Map();
  [...list.children].forEach((box, at) => {
    for (const side of parts(box, "side")) {
      const { name, effects, house } = readSpell(side);
      const changes = Object.entries(effects).map(([effect, value]) => capitalised(value === true ? effect : `${effect}: ${value}`));
      parts(side, "title")[0].textContent = capitalised(name);
      parts(side, "brief")[0].textContent = `${changes.join(", ") || "No effect"}${house ? " (still our stand-in)" : ""}`;
      const owner = owners.get(name.toLowerCase()) ?? at;
      owners.set(name.toLowerCase(), owner);
      const taken = owner === at ? "" : `Tile ${owner + 1} has a spell of this name. Give this one another.`;
      parts(side, "name")[0].setCustomValidity(name ? taken : "Give this spell a name.");
    }
  });
}

/** @returns {boolean} If not, the first field at fault says why. */
export const tilesAreValid = () => parts(list, "name").every((field) => field.reportValidity());

// A field in a closed fold could not show what is wrong with it.
list.addEventListener("invalid", ({ target }) => (target.closest("details").open = true), true);
