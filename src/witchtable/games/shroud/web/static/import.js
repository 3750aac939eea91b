// Opening a story from its file, on the home page.

import { openFile } from "../restoring.js";
import { whenPicked } from "../upload.js";

whenPicked("import", openFile);
