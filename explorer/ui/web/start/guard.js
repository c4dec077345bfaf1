// Says why the explorer's own scripts cannot run. It is not a module, and keeps to old syntax, so
// that it runs where they do not. `hosts/assets.py` puts its sentences, by language, before it.

/** @type {any} */ (self).normballGuard = {
  /** Safari 16.4, Chrome 111 and Firefox 121 are the first to have all of these. */
  tooOld: () =>
    !(
      self.DecompressionStream &&
      self.OffscreenCanvas &&
      "toSorted" in [] &&
      CSS.supports("selector(:has(a))") &&
      CSS.supports("color", "color-mix(in srgb, red, red)")
    ),

  /**
   * @param {Element} parent
   * @param {"old" | "missing"} cause
   */
  explain(parent, cause) {
    /** @type {Record<string, Record<string, string>>} */
    const all = /** @type {any} */ (self).normballSentences;
    const asked = new URLSearchParams(location.search).get("lang") || navigator.language.slice(0, 2);
    const sentences = all[asked] || all.en;
    const note = parent.querySelector(".nb-trouble") || parent.appendChild(document.createElement("p"));
    note.className = "nb-trouble";
    note.setAttribute("role", "alert");
    note.setAttribute("style", "max-width: 30em; margin: 30vh auto 0; padding: 1em; font-family: sans-serif; text-align: center");
    note.textContent = `${sentences[cause]} `;
    if (cause === "old") return;
    const again = note.appendChild(document.createElement("button"));
    again.textContent = sentences.again;
    again.style.font = "inherit";
    again.onclick = () => location.reload();
  },

  /** For a page of our own, whose body has begun. */
  watch() {
    if (this.tooOld()) return this.explain(document.body, "old");
    /** @param {Event} event */
    const missing = ({ target }) => {
      const needed = target instanceof Element && target.matches("script[type=module], link[rel=stylesheet]");
      if (needed) this.explain(document.body, "missing");
    };
    addEventListener("error", missing, true);
  },
};
