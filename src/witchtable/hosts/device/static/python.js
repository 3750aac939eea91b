// Starting Python in a worker, from the archives that the site's build made.

import { call } from "./calls.js";
import { RELEASE, urlOf } from "./release.js";
import "./webkit.js";

const PACKAGES = "/packages";
const CODE = "modules.code"; // compiled modules, for tools/sitebuild/sitecustomize.py
const NEWLINE = 10;

/** @param {string} path */
const bytesOf = async (path) => new Uint8Array(await (await fetch(urlOf(path))).arrayBuffer());

/** An import cannot wait for a promise. @param {string} path */
function bytesAtOnce(path) {
  const request = new XMLHttpRequest();
  request.open("GET", urlOf(path), false);
  request.responseType = "arraybuffer";
  request.send();
  if (request.status !== 200) {
    dispatchEvent(new Event("bots missed"));
    throw new Error(`${path} has not arrived.`);
  }
  return new Uint8Array(request.response);
}

/** @param {any} pyodide @param {Uint8Array} bundle A line of JSON with names and sizes, and then the contents. */
function unpack(pyodide, bundle) {
  const folders = new Set();
  let start = bundle.indexOf(NEWLINE) + 1;
  for (const [name, size] of JSON.parse(new TextDecoder().decode(bundle.subarray(0, start)))) {
    const [path, data] = [`${PACKAGES}/${name}`, bundle.subarray(start, (start += size))];
    const folder = path.slice(0, path.lastIndexOf("/"));
    if (!folders.has(folder)) pyodide.FS.mkdirTree(folder);
    folders.add(folder);
    if (name === CODE) pyodide.runPython("lambda code: __import__('sitecustomize').add(code.to_bytes())")(data);
    else pyodide.FS.writeFile(path, data, { canOwn: true });
  }
  pyodide.runPython("import sys; sys.path_importer_cache.clear()"); // `invalidate_caches` would import far more
}

/** @param {"libraries" | "app"} part @returns {Promise<Uint8Array[]>} */
const filesOf = (part) => call(self, part).then(() => Promise.all(RELEASE.parts[part].map(bytesOf)));

async function start() {
  const fetching = filesOf("libraries");
  const { loadPyodide } = await import(urlOf(`${RELEASE.pyodide}/pyodide.mjs`));
  const pyodide = await loadPyodide({
    stdLibURL: urlOf("python/stdlib.zip"),
    indexURL: urlOf(RELEASE.pyodide),
    env: { PYTHONPATH: `${PACKAGES}:/libraries.zip`, PYTHONDONTWRITEBYTECODE: "1" },
  });
  // After a fatal error nothing that is waiting would ever be answered, so the page must hear of it.
  pyodide._api.on_fatal = reportError.bind(self);
  const [archive, bundle] = await fetching;
  pyodide.FS.writeFile("/libraries.zip", archive, { canOwn: true });
  unpack(pyodide, bundle);
  // Imports make little garbage, and looking for it would slow them. Each worker switches it on again.
  pyodide.runPython("import gc; gc.disable()");
  return pyodide;
}

/** @param {[any, Uint8Array[]]} arrived */
function addApp([pyodide, [bundle]]) {
  unpack(pyodide, bundle);
  for (const path of RELEASE.parts.bots) {
    pyodide.pyimport("witchtable.hosts.device.on_demand").offer("numpy", () => unpack(pyodide, bytesAtOnce(path)));
  }
  return pyodide;
}

/** @type {Promise<any>} Pyodide, with the libraries ready to import. */
export const withLibraries = start();
/** @type {Promise<any>} The same, once the app is ready too. */
export const python = Promise.all([withLibraries, filesOf("app")]).then(addApp);

/** @param {any} pyodide It has imported what it will keep for good. */
export const settle = (pyodide) => pyodide.runPython("gc.freeze(); gc.enable()");
