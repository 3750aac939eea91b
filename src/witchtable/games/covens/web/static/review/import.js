// Reviewing a card game from its file, on the home page.

import { openFilesFrom } from "../../upload.js";

openFilesFrom("review-file", "reviews");
