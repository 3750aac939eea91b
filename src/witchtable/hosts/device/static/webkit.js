// @ts-check
// Keeps Pyodide off wasm-gc in WebKit, where that crashes iOS 18 as Python loads (WebKit's bug 293113).
// Pyodide's own guard looks for an iPhone or iPad by name, or for a Mac with a touch screen. An iPad calls
// itself a Mac, and a worker cannot ask about touch, so every WebKit gives the name. Import this before Pyodide.

const { userAgent } = navigator;
if (userAgent.includes("AppleWebKit/") && !userAgent.includes("Chrome/")) {
  Object.defineProperty(navigator, "userAgent", { value: `${userAgent} (like iPad)` });
}
