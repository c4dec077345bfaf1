// A widget is given one script, and a notebook has no address for the rest. So they come as text.

/**
 * @param {string} edition Widgets with the same code share its modules, and so one plotly.js.
 * @param {Record<string, string>} modules Each after those that it imports. The last is the widget.
 */
export async function load(edition, modules) {
  const loaded = /** @type {Record<string, Promise<any>>} */ (/** @type {unknown} */ (globalThis));
  loaded[`normball-${edition}`] ??= import(linked(modules));
  return (await loaded[`normball-${edition}`]).default;
}

/** @param {Record<string, string>} modules */
function linked(modules) {
  /** @type {Record<string, string>} */
  const addresses = {};
  let last = "";
  for (const [name, code] of Object.entries(modules)) {
    const text = code.replace(/from "([\w/-]+\.js)";/g, (_, imported) => `from "${addresses[imported]}";`);
    last = addresses[name] = URL.createObjectURL(new Blob([text], { type: "text/javascript;charset=utf-8" }));
  }
  return last;
}
