// A character's, place's or thread's entry, with every appearance; and picking one at random.

import { request, toast } from "../api.js";

const dialog = document.getElementById("subject");
const change = document.getElementById("edit-subject");
let shown = "";

/** @returns {HTMLElement | null} Its button in the lists, if this player may change it. */
const editButton = () => document.querySelector(`#note-${shown} [data-dialog]`);

/** @param {string} place @param {boolean} picked */
async function open(place, picked) {
  shown = place;
  const { html } = await request("GET", `${document.body.dataset.api}/subjects/${place}`);
  if (shown !== place) return;
  document.getElementById("card").close();
  dialog.firstElementChild.innerHTML = html;
  change.hidden = !editButton();
  dialog.querySelector("[data-pick]").hidden = !picked;
  if (!dialog.open) dialog.showModal();
  dialog.querySelector("h2").focus();
  dialog.scrollTop = 0;
}

async function pick() {
  const all = [...document.querySelectorAll("#lists .notes:not([data-kind=place]) li:not(.resolved) .name")].map(({ dataset }) => dataset.subject);
  const others = all.length > 1 && dialog.open ? all.filter((place) => place !== shown) : all;
  if (others.length) return open(others[Math.floor(Math.random() * others.length)], true);
  document.getElementById("card").close();
  toast("There is no character or open thread to pick yet. Add one under Story.");
}

document.addEventListener("click", (event) => {
  const control = event.target.closest("[data-subject], [data-pick]");
  if (event.target === dialog || event.target.closest("#subject a")) dialog.close();
  if (!control) return;
  event.preventDefault();
  (control.dataset.subject ? open(control.dataset.subject, false) : pick()).catch((error) => toast(error.message));
});

change.addEventListener("click", () => {
  dialog.close();
  editButton()?.click();
});
