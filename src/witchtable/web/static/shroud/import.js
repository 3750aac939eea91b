// Opening a story from its file, on the home page.

import { base, request, toast } from "../api.js";

document.getElementById("import").addEventListener("change", async ({ target }) => {
  try {
    const { code } = await request("POST", `${base}/api/stories`, target.files[0]);
    location.assign(`${base}/t/${code}`);
  } catch (error) {
    toast(error.message);
    target.value = "";
  }
});
