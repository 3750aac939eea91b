// A television has nobody at its keys, so it stays awake and follows the table to its rematch.

const stayAwake = () => document.hidden || navigator.wakeLock?.request().catch(() => {});

document.addEventListener("visibilitychange", stayAwake);
stayAwake();

// Only when the link appears: someone who opens a finished game later has come to see that one.
const rematch = () => document.getElementById("watch-rematch");
if (!rematch()) {
  new MutationObserver(() => rematch() && location.assign(rematch().href)).observe(document.querySelector("[data-prompt]"), { childList: true });
}
