// "Copy this round". The text is shown first, since a browser copies only in the tap itself.

import { toast } from "../api.js";

const dialog = document.getElementById("round-dialog");

async function fetchText() {
  const forum = dialog.querySelector("[name=forum]:checked").value;
  const response = await fetch(`${document.body.dataset.api}/round?as=${forum}`, { signal: AbortSignal.timeout(10_000) }).catch(() => null);
  if (!response?.ok) return toast((await response?.json().catch(() => null))?.error ?? "The server cannot be reached. Try again in a moment.");
  document.getElementById("round-text").value = await response.text();
  if (!dialog.open) dialog.showModal();
}

dialog?.addEventListener("change", fetchText);
document.addEventListener("click", ({ target }) => target.id === "copy-round" && fetchText());
