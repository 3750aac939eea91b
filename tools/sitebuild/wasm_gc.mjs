// @ts-check
// Starts Pyodide as a browser's worker would, and prints how many modules of code it tried to compile
// besides the interpreter. Those are the ones that use wasm-gc, whether or not this Node has it.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [pyodide, guard, userAgent] = process.argv.slice(2);
const EMPTY_BYTES = 8;
const WRAPPERS_END = Buffer.from([7, 5, 1, 1, 102, 0, 0]); // Emscripten's, which only export what they import
const interpreter = readFileSync(join(pyodide, "pyodide.asm.wasm"));

let tried = 0;

/** @param {unknown} source */
function note(source) {
  if (!(source instanceof Uint8Array || source instanceof ArrayBuffer)) return;
  const bytes = Buffer.from(new Uint8Array(source));
  if (
    bytes.length > EMPTY_BYTES &&
    !bytes.equals(interpreter) &&
    !bytes.subarray(-WRAPPERS_END.length).equals(WRAPPERS_END)
  )
    tried++;
}

for (const name of ["Module", "compile", "instantiate", "validate"]) {
  const watched = new Proxy(Reflect.get(WebAssembly, name), {
    apply(real, self, values) {
      note(values[0]);
      return Reflect.apply(real, self, values);
    },
    construct(real, values) {
      note(values[0]);
      return Reflect.construct(real, values);
    },
  });
  Reflect.set(WebAssembly, name, watched);
}

Object.defineProperty(globalThis, "navigator", { value: { userAgent, platform: "MacIntel" } });
await import(`data:text/javascript,${encodeURIComponent(readFileSync(guard, "utf8"))}`);
const { loadPyodide } = await import(pathToFileURL(join(pyodide, "pyodide.mjs")).href);
await loadPyodide();
console.log(tried);
