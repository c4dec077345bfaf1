// A widget is given one script, and a notebook has no address for the rest. So they come as text.

/**
 * Each widget has modules of its own, and so its own language.
 * @param {Record<string, string>} modules Each after those that it imports. The last is the widget.
 */
export async function load(modules) {
  /** @type {Record<string, string>} */
  const addresses = {};
  let last = "";
  for (const [name, code] of Object.entries(modules)) {
    const text = code.replace(/from "([\w/-]+\.js)";/g, (_, imported) => `from "${addresses[imported]}";`);
    last = addresses[name] = URL.createObjectURL(new Blob([text], { type: "text/javascript;charset=utf-8" }));
  }
  return (await import(last)).default;
}
