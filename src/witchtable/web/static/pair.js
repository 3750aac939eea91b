// Where a pairing link arrives, or a code is typed. Nothing is used up until the player agrees.

import { base, request } from "./api.js";

const API = `${base}/api/devices`;
const [form, field, question, offer, agree, verdict] = ["code-form", "code", "question", "offer", "agree", "verdict"].map((id) => document.getElementById(id));

/** @param {{devices: string[], own_tables: number, from_command: boolean}} preview */
function described({ devices, own_tables: own, from_command: ownersLink }) {
  const others = devices.length ? `all the games from ${new Intl.ListFormat("en-GB").format(devices)}` : "all the games that this code keeps";
  const kept = own ? ` It keeps the ${own === 1 ? "game" : `${own} games`} that it has, and shares ${own === 1 ? "that" : "those"} too.` : "";
  if (ownersLink) return `This link is for whoever runs this server. This device will have all their games, and can open tables.${kept}`;
  return `This device will have ${others}.${kept}`;
}

async function pair() {
  await request("POST", API, { code: field.value });
  location.replace(`${base}/`);
}

async function look() {
  const preview = await request("POST", `${API}/preview`, { code: field.value });
  // The server's own command opened this page. Through a proxy that cannot be known, so a person must agree.
  if (preview.from_command && (preview.at_server || preview.already)) return pair();
  offer.textContent = preview.already ? "This device has those games already. Use the link or code on your other one." : described(preview);
  for (const rest of question.querySelectorAll("p:not(#offer)")) rest.hidden = preview.already;
  [form.hidden, question.hidden] = [true, false];
  question.focus();
}

function askForCode() {
  [form.hidden, question.hidden] = [false, true];
  field.focus();
}

/** @param {() => Promise<void>} step @param {HTMLButtonElement} button */
async function attempt(step, button) {
  [button.disabled, verdict.textContent] = [true, ""];
  try {
    await step();
  } catch (error) {
    verdict.textContent = error.message;
    field.setAttribute("aria-invalid", "true");
    askForCode();
  }
  button.disabled = false;
}

function arrive() {
  field.value = location.hash.match(/[\w-]+/)?.[0] ?? "";
  // The link stays in the address, for a chat app's "Open in browser".
  if (field.value) attempt(look, agree);
  else askForCode();
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  attempt(look, form.querySelector("button"));
});
agree.addEventListener("click", () => attempt(pair, agree));
field.addEventListener("input", () => field.removeAttribute("aria-invalid"));
addEventListener("hashchange", arrive);
arrive();
