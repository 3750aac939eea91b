// Not a module, so that it runs before the first paint and the page never flashes.
try {
  document.documentElement.dataset.theme = localStorage.getItem("theme") ?? "";
} catch {
  // Storage may be blocked; the system's theme then applies.
}
