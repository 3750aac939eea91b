// @ts-check
// Sitting down at a table: in any seat, or in one that is tapped, under a name that is remembered.

import "../controls.js"; // which sends the form
import { byId, onTap } from "../elements.js";
import { changeSetting, setting } from "../profile.js";
import { tabStorage } from "../storage.js";

const JOINING_AS = "joining as";
const form = () => /** @type {HTMLFormElement | null} */ (document.getElementById("joining"));
/** @param {string} id */
const field = (id) => /** @type {HTMLInputElement} */ (byId(id));

let wasOffered = false;

/** Call it whenever the prompt has been redrawn. A name that was then cleared stays so. */
export function offerName() {
  if (form() && !wasOffered) field("my-name").value ||= setting("name");
  wasOffered = Boolean(form());
}

/** Someone who gave a name on their way here is not asked again. */
export function joinIfNamed() {
  const name = tabStorage.recall(JOINING_AS);
  tabStorage.remember(JOINING_AS, null);
  if (!name || !form()) return;
  field("my-name").value = name;
  form()?.requestSubmit();
}

// A seat is no submit button, because Enter would press the first of those on the page.
onTap("[data-sit]", ({ dataset }) => {
  field("my-seat").value = dataset.on ?? "null";
  form()?.requestSubmit();
});

// A seat that was tapped before the name was typed is still wanted, until the form has been sent.
document.addEventListener("submit", ({ target }) => {
  if (target !== form()) return;
  changeSetting("name", field("my-name").value);
  field("my-seat").value = "null";
});
