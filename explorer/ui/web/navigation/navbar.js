// The navigation in the reader's language, with the switch that changes it.
import { followLink } from "./links.js";
import { LANGUAGE_CHANGED, language, useLanguage } from "../text/text.js";

/** @typedef {Record<string, {html: string, title: string}>} Navigation A page's, by language. */

/** @type {WeakMap<HTMLElement, string>} */
const written = new WeakMap();

/**
 * @param {HTMLElement} holder
 * @param {Navigation} navigation
 * @param {AbortSignal} signal Ends its listening.
 */
export function showNavigation(holder, navigation, signal) {
  const show = () => {
    const focused = holder.contains(document.activeElement) && document.activeElement?.matches("[data-language]");
    const { html, title } = navigation[language()];
    // Writing the same again would close an open menu, and lose a press that has begun.
    if (written.get(holder) !== html) holder.innerHTML = html;
    written.set(holder, html);
    document.title = title;
    document.documentElement.lang = language();
    if (focused) /** @type {HTMLElement} */ (holder.querySelector("[data-language]")).focus();
  };
  /** On a small screen, the entries are behind a button. @param {boolean} open */
  const expand = (open) => holder.querySelector(".opener")?.setAttribute("aria-expanded", `${open}`);
  /** @param {MouseEvent} event */
  const click = (event) => {
    const opener = holder.querySelector(".opener");
    if (event.target === opener) expand(opener?.getAttribute("aria-expanded") !== "true");
    else if (event.target instanceof Element && event.target.closest("a")) expand(false);
    followLink(event);
    if (event.target instanceof HTMLElement) useLanguage(event.target.dataset.language, { lasting: true });
  };
  /** @param {Event} event */
  const close = (event) => {
    const escaped = event instanceof KeyboardEvent && event.key === "Escape";
    if (escaped || !event.composedPath().includes(holder)) expand(false);
  };
  show();
  addEventListener(LANGUAGE_CHANGED, show, { signal });
  holder.addEventListener("click", click, { signal });
  for (const type of ["pointerdown", "keydown"]) addEventListener(type, close, { signal });
}
