// Ticking off the lessons that this browser has finished.

import { recall } from "./storage.js";

for (const mark of document.querySelectorAll("[data-learned]")) mark.hidden = !recall(`learned ${mark.dataset.learned}`);
