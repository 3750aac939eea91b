// The second worker, in which bots and reviews think while the first answers taps.

import { serve } from "./alive.js";
import { python, settle } from "./python.js";
import { RELEASE } from "./release.js";

const started = python.then((pyodide) => {
  settle(pyodide);
  return pyodide.runPython(`
from pyodide.ffi import to_js
from witchtable.hosts.device.jobs import work
lambda job: to_js(work(job.to_bytes()))`);
});

serve({
  work: async (job) => (await started)(job),
  importBots: () => python.then((pyodide) => RELEASE.botModules.forEach((name) => pyodide.pyimport(name))),
});
