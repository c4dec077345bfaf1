// On a small screen the tabs and the sheet scroll. This brings into sight what has just become current.

/** @param {{root: HTMLElement, session: {moving: string}, on: Function}} view */
export function keepInSight({ root, session, on }) {
  /** @type {{tab?: Element | null, verdict?: string | null}} */
  let last = {};
  const reveal = (/** @type {Event} */ { target }) => {
    if (window === parent && target instanceof Element && target.matches(".rail details[open]")) target.scrollIntoView({ block: "nearest" });
  };
  on(root, "toggle", reveal, true);
  on(root, "frame", () => {
    if (session.moving) return;
    const tab = root.querySelector(".tabs [aria-pressed=true]");
    const strip = tab !== last.tab && tab?.closest(".tabs");
    if (tab && strip) {
      const [inner, outer] = [tab, strip].map((node) => node.getBoundingClientRect());
      strip.scrollLeft += inner.left + inner.width / 2 - outer.left - outer.width / 2;
      // The proof's steps share one sheet, and each is read from its start.
      root.querySelector(".body")?.scrollTo(0, 0);
    }
    const verdict = root.querySelector(".verdict");
    // An embed must not scroll the page that holds it.
    const own = window === parent && root.classList.contains("touched");
    if (own && verdict?.textContent && verdict.textContent !== last.verdict) verdict.scrollIntoView({ block: "nearest" });
    last = { tab, verdict: verdict?.textContent };
  });
}
