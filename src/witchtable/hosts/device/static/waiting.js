// The notice at the foot of the window, which says what the player is waiting for.

const MEGABYTE = 1_000_000;

const notice = document.getElementById("waiting");
const [status, amount, bar, again] = notice.querySelectorAll("[role=status], small, progress, button");

/** @param {string} words @param {number} [done] @param {number} [total] Without them there is no bar, since one that keeps moving slows Python's start. */
export function showWaiting(words, done, total) {
  if (status.textContent !== words) status.textContent = words;
  amount.textContent = total ? `${(done / MEGABYTE).toFixed(1)} of ${(total / MEGABYTE).toFixed(1)} MB` : "";
  if (total) bar.value = done / total;
  [notice.hidden, bar.hidden, again.hidden] = [false, !total, true];
}

/** @param {string} words @returns {Promise<void>} Settles when the player asks to try again. */
export function showFailure(words) {
  showWaiting(words);
  again.hidden = false;
  return new Promise((resolve) => (again.onclick = () => resolve()));
}

export function stopWaiting() {
  notice.hidden = true;
}
