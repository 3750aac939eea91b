// Forms as JSON: a field named "options.towns" fills that path, as the type in its `data-type`.

const READERS = { text: String, number: Number, json: JSON.parse };

/**
 * @param {HTMLFormElement} form
 * @param {Record<string, any>} into
 * @param {HTMLElement | null} [submitter]
 * @returns {Record<string, any>}
 */
export function fill(form, into, submitter) {
  for (const field of form.elements) {
    const counts = field.type === "radio" ? field.checked : field.tagName !== "BUTTON" || field === submitter;
    if (!field.name || field.disabled || !counts) continue;
    const path = field.name.split(".");
    const last = path.pop();
    const holder = path.reduce((value, key) => (value[key] ??= {}), into);
    holder[last] = field.type === "checkbox" ? field.checked : READERS[field.dataset.type ?? "text"](field.value);
  }
  return into;
}
