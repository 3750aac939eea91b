// Tabs, as the ARIA pattern has them.

/** @param {HTMLElement} chosen */
function select(chosen) {
  for (const tab of chosen.parentElement.children) {
    tab.ariaSelected = String(tab === chosen);
    tab.tabIndex = tab === chosen ? 0 : -1;
    document.getElementById(tab.getAttribute("aria-controls")).hidden = tab !== chosen;
  }
}

/** @param {HTMLElement} tab @returns {boolean} Whether its panel starts too low on the screen to be seen changing. */
const isAtTheFoot = (tab) => document.getElementById(tab.getAttribute("aria-controls")).getBoundingClientRect().top > innerHeight * 0.75;

document.addEventListener("click", (event) => {
  const shortcut = event.target.closest("[data-show-tab]");
  const tab = shortcut ? document.getElementById(`tab-${shortcut.dataset.showTab}`) : event.target.closest("[role=tab]");
  if (!tab) return;
  select(tab);
  if (shortcut) tab.focus({ preventScroll: true });
  if (shortcut || isAtTheFoot(tab)) tab.scrollIntoView({ block: "start" });
});

document.addEventListener("keydown", (event) => {
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (!step || event.target.role !== "tab") return;
  const tabs = [...event.target.parentElement.children];
  const next = tabs.at((tabs.indexOf(event.target) + step) % tabs.length);
  select(next);
  next.focus();
});
