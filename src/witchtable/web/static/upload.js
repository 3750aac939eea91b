// Opening a record's file as a table.

import { base, request, toast } from "./api.js";

/** @param {string} id Of the file field. @param {string} route The one that takes the file. */
export function openFilesFrom(id, route) {
  document.getElementById(id).addEventListener("change", async ({ target }) => {
    try {
      const { code } = await request("POST", `${base}/api/${route}`, target.files[0]);
      location.assign(`${base}/t/${code}`);
    } catch (error) {
      toast(error.message);
    }
    target.value = "";
  });
}
