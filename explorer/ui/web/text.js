// The browser's own sentences. They are English until the host supplies a catalogue.

/** @type {Record<string, string>} */
let catalogue = {};

/** @param {Record<string, string>} translations Each English template's translation. */
export function useCatalogue(translations) {
  catalogue = translations;
}

/**
 * A whole sentence or label, with `{named}` arguments. Call it where the text is shown, and with a
 * literal template, which Babel extracts.
 * @param {string} template
 * @param {Record<string, string | number>} [named]
 */
export function tr(template, named = {}) {
  return (catalogue[template] ?? template).replace(/\{(\w+)\}/g, (_, name) => `${named[name]}`);
}
