// What the `data-` attributes on buttons and forms do, on every page.

import { act, base, reload, request, toast, visit } from "./api.js";
import { fill } from "./forms.js";
import "./keys.js";
import { canKeep, changeSetting, onChange, setting } from "./profile.js";
import { keysLike, remember, tabStorage } from "./storage.js";
import "./tabs.js";

/** @type {WeakSet<Element>} */
const busy = new WeakSet();

/** What must be done before a prompt is answered. @type {(() => Promise<void>)[]} */
export const beforeAnswering = [];

/** @param {string} code */
const goTo = (code) => visit(`/t/${code}`);

/** @param {HTMLElement} control @param {Record<string, any>} action */
export async function perform(control, action) {
  // A prompt is answered once: its buttons stay dead until the next one is drawn.
  const answers = action.turn !== undefined || ["look", "start"].includes(action.do);
  const around = control.closest("[data-prompt]") ?? control.closest("[data-holds-prompt]")?.querySelector("[data-prompt]");
  const prompt = answers ? around : null;
  if (prompt?.hasAttribute("aria-busy")) return;
  prompt?.setAttribute("aria-busy", "true");
  document.dispatchEvent(new Event("acting"));
  try {
    for (const job of answers ? beforeAnswering : []) await job();
    const outcome = await act(action);
    // On the document, because an update may already have replaced the control.
    document.dispatchEvent(new CustomEvent("acted", { detail: { control, action } }));
    if ("reload" in control.dataset) reload();
    if (outcome.code) goTo(outcome.code);
  } catch (error) {
    prompt?.removeAttribute("aria-busy");
    throw error;
  }
}

/** @param {string} id */
async function copy(id) {
  const field = document.getElementById(id);
  field.select();
  // The clipboard API needs HTTPS or localhost.
  await (navigator.clipboard?.writeText(field.value) ?? document.execCommand("copy"));
  toast("Copied.");
}

/** @param {string} theme The copy in storage is for theme.js, which cannot wait for modules. */
const showTheme = (theme) => remember("theme", (document.documentElement.dataset.theme = theme));

onChange(() => canKeep() && showTheme(setting("theme")));

function switchTheme() {
  const root = document.documentElement;
  const dark = root.dataset.theme ? root.dataset.theme === "dark" : !matchMedia("(prefers-color-scheme: light)").matches;
  showTheme(dark ? "light" : "dark");
  changeSetting("theme", root.dataset.theme);
}

/** @type {Record<string, (value: string, control: HTMLElement, read: (json: string) => any) => unknown>} */
const BEHAVIOURS = {
  action: (json, control, read) => perform(control, read(json)),
  open: async (json, { dataset }, read) => {
    const { code } = await request("POST", `${base}/api/tables`, read(json));
    if ("invites" in dataset) await window.outerPage?.rooms.open(code);
    await goTo(code);
  },
  openRoom: (code) => window.outerPage.rooms.open(code).then(reload),
  keepGame: async (code) => {
    await window.outerPage.rooms.keepGame(code);
    toast("Kept in this browser. You can review it from the home page.");
  },
  delete: async (code, { dataset }) => {
    await request("DELETE", `${base}/api/tables/${code}`);
    tabStorage.remember("just deleted", JSON.stringify({ code, warning: dataset.warning })); // for home.js
    visit("/");
  },
  bringBack: async (code) => {
    await request("POST", `${base}/api/tables/${code}/bring-back`, undefined, { retry: true });
    reload();
  },
  eraseTable: async (code) => {
    await request("DELETE", `${base}/api/tables/${code}?erase=true`);
    // Such as words that were typed there and never sent.
    for (const key of keysLike("")) if (key.includes(`/t/${code}`)) remember(key, null);
    reload();
  },
  seatLink: async (url, { dataset }) => {
    const staysHere = "staysHere" in dataset;
    // After the #, the key never reaches a server's log.
    const link = `${url}#key=${(await act({ do: "key" })).key}`;
    document.getElementById("seat-link-url").value = link;
    for (const id of ["seat-link-far", "seat-link-qr"]) document.getElementById(id).hidden = staysHere;
    document.getElementById("seat-link-near").hidden = !staysHere;
    if (!staysHere) document.getElementById("seat-link-qr").src = (await request("POST", `${base}/api/qr`, { url: link })).url;
    document.getElementById("seat-link").showModal();
  },
  network: (method) => request(method, `${base}/api/network`),
  copy,
  // A dialog that is named is opened by its own script, which fills it first.
  dialog: (name, control) => name || control.nextElementSibling.showModal(),
  tell: toast,
  themeSwitch: switchTheme,
};

/** @param {HTMLElement} control @param {(json: string) => any} read @param {HTMLElement} [pressed] */
async function run(control, read, pressed = control) {
  const name = Object.keys(BEHAVIOURS).find((each) => each in control.dataset);
  if (!name || busy.has(control)) return;
  if (control.dataset.confirm && !confirm(control.dataset.confirm)) return;
  busy.add(control);
  pressed?.toggleAttribute("data-working", true);
  try {
    await BEHAVIOURS[name](control.dataset[name], control, read);
  } catch (error) {
    toast(error.message);
  } finally {
    busy.delete(control);
    pressed?.removeAttribute("data-working");
  }
}

document.addEventListener("click", (event) => {
  const button = event.target.closest("button[type=button]");
  // The second click of a double click would land on whatever has just replaced the button.
  if (button && (event.detail < 2 || !["action", "open", "delete"].some((name) => name in button.dataset))) run(button, JSON.parse);
});

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (form.method !== "get" || form.hasAttribute("action") || event.defaultPrevented) return;
  event.preventDefault();
  run(form, (json) => fill(form, JSON.parse(json), event.submitter), event.submitter);
});

// Without a listener, iOS shows nothing as `:active`.
document.addEventListener("touchstart", () => {}, { passive: true });
