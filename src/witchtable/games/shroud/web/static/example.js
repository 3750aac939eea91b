// Opening a copy of the example story, to see its cards and rolls.

import { toast } from "../api.js";
import { openFile } from "../restoring.js";

const button = document.getElementById("open-example");
button.addEventListener("click", () => fetch(button.dataset.file).then((response) => response.blob()).then(openFile, () => toast("The example cannot be reached. Try again in a moment.")));
