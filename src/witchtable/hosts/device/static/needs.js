// Says what a browser needs, if it lacks it. It is written so that the oldest can read it.
window.canRunWitchtable = Boolean(window.WebAssembly && window.DecompressionStream && window.indexedDB && navigator.locks && "serviceWorker" in navigator);
document.getElementById("needs").hidden = window.canRunWitchtable;
document.getElementById("waiting").hidden = !window.canRunWitchtable;
