// @ts-check
// The new-game form: who plays where, what its fold hides, and remembering names.

import { all, byId } from "../elements.js";
import { changeSetting, setting } from "../profile.js";
import "./spell-form.js";

const form = byId("new-table");
const fold = /** @type {HTMLDetailsElement} */ (byId("more-options"));
const unusual = byId("unusual");

const fields = /** @type {(selector: string) => HTMLInputElement[]} */ (all);
/** @param {string} name */
const chosen = (name) => fields(`[name="${name}"]:checked`)[0].value;
const names = fields("[name=name], [data-seat]");
const [asManyAsCome] = fields("#as-many-as-come");
const [usualTowns] = fields("#towns [checked]");

/** With friends the towns follow who comes, unless a number has been picked. */
function suggestTowns() {
  if (chosen("company") === "friends" && usualTowns.checked) asManyAsCome.checked = true;
}

/** A field that is put away is disabled too, so that it is neither checked nor sent. */
function showFields() {
  const company = chosen("company");
  if (company !== "friends" && asManyAsCome.checked) usualTowns.checked = true;
  for (const part of form.querySelectorAll("[data-when]")) {
    part.toggleAttribute("hidden", !part.matches(`[data-when~="${company}"]`));
  }
  for (const field of fields("[data-seat]")) {
    const isSpare = Number(field.dataset.seat) > Number(chosen("options.towns"));
    field.closest("label")?.toggleAttribute("hidden", isSpare);
  }
  for (const field of fields("[data-when] :is(input, select)")) {
    field.disabled = Boolean(field.closest("[hidden]"));
  }
  form.toggleAttribute("data-invites", company === "friends");
  fields("[name=name]")[0].required = company === "friends";
  fields("[name=start]")[0].value = String(company === "alone");
  fields("[name=towns_follow]")[0].value = String(asManyAsCome.checked);
}

/** @param {Element} group @returns {string[]} Its choice in words, unless that is the usual one. */
function changeIn(group) {
  const changed = ":is([type=radio], option):checked:not([checked], [selected], .spell-form *)";
  const choice = group.querySelector(changed);
  const words = (choice?.matches("input") ? choice.nextElementSibling : choice)?.firstChild;
  const says = group.getAttribute("data-says") ?? "";
  return words ? [says.replace("%s", words.textContent?.toLowerCase() ?? "")] : [];
}

function refresh() {
  showFields();
  const changes = all("[data-says]:not([hidden])", fold).flatMap(changeIn);
  unusual.textContent = changes.join(" · ") || (unusual.dataset.usual ?? "");
  unusual.classList.toggle("changed", changes.length > 0);
}

for (const field of names) field.value ||= setting(field.name);
form.addEventListener("submit", () => {
  for (const field of names) changeSetting(field.name, field.value);
});
// A browser cannot point to a faulty field that is folded away.
fold.addEventListener("invalid", () => fold.setAttribute("open", ""), { capture: true });
fold.open ||= Boolean(fold.querySelector(".spell-form:enabled .failed"));

const asked = new URLSearchParams(location.search);
for (const choice of fields("[name=company]")) choice.checked ||= asked.has(choice.value);
suggestTowns();
byId("company").addEventListener("change", suggestTowns);
document.addEventListener("change", refresh);
// After Back, a browser makes the old choices again without any event of its own.
addEventListener("pageshow", refresh);
refresh();
