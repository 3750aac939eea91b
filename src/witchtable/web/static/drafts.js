// Whatever is typed into a `data-draft` field survives a reload.

import { recall, remember } from "./storage.js";

/** @param {HTMLInputElement | HTMLTextAreaElement} field */
const keyOf = (field) => `draft ${location.pathname} ${field.id}`;

export function restoreDrafts() {
  for (const field of document.querySelectorAll("[data-draft]")) field.value ||= recall(keyOf(field)) ?? "";
}

/** @param {HTMLInputElement | HTMLTextAreaElement} field @param {string} [text] */
export function setDraft(field, text = "") {
  field.value = text;
  remember(keyOf(field), text);
}

document.addEventListener("input", ({ target }) => {
  if ("draft" in target.dataset) remember(keyOf(target), target.value);
});

document.addEventListener("acted", ({ detail: { control } }) => {
  for (const field of control.querySelectorAll("[data-draft]")) setDraft(document.getElementById(field.id) ?? field);
});

restoreDrafts();
