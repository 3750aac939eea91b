// Telling a screen reader what has happened.

/** @param {string} text */
export function announce(text) {
  const log = document.getElementById("announcer");
  log.append(Object.assign(document.createElement("p"), { textContent: text }));
  while (log.children.length > 30) log.firstChild.remove();
}
