// The reader's language and letter for the coefficients, and the browser's own sentences.
import { CATALOGUES } from "./catalogues.js";
import { inBrowser } from "../core/storage.js";

// The stored form is the language's code. tests/released/ holds an example.
const STORED = "normball-language";
export const LANGUAGE_CHANGED = "normball-language";

/** @param {string | null | undefined} code */
const spoken = (code) => code === "en" || Object.hasOwn(CATALOGUES, code ?? "");

// What a link or the switch has asked for. It stays in the address from page to page.
let asked = [new URLSearchParams(location.search).get("lang")].find(spoken);
const usual = [inBrowser.get(STORED), ...navigator.languages.map((tag) => tag.split("-")[0])].find(spoken);

export const SYMBOLS = ["beta", "w", "theta"];
// The letter for the coefficients stays in the address from page to page, too.
let letter = SYMBOLS.find((name) => name === new URLSearchParams(location.search).get("symbol")) ?? SYMBOLS[0];

export const symbol = () => letter;

/** @param {string} name */
export function useSymbol(name) {
  letter = name;
  dispatchEvent(new Event(LANGUAGE_CHANGED));
}

export const usualLanguage = () => usual ?? "en";
export const language = () => asked ?? usualLanguage();
export const askedLanguage = () => asked;

/**
 * @param {string | null | undefined} code
 * @param {{lasting?: boolean}} [options] Whether later visits are to have it too.
 */
export function useLanguage(code, { lasting = false } = {}) {
  if (!code || !spoken(code)) return;
  const changed = code !== language();
  asked = code;
  if (lasting) inBrowser.set(STORED, code);
  if (changed) dispatchEvent(new Event(LANGUAGE_CHANGED));
}

/**
 * A whole sentence or label, with `{named}` arguments. Call it where the text is shown, and with a
 * literal template, which Babel extracts.
 * @param {string} template
 * @param {Record<string, string | number>} [named]
 */
export function tr(template, named = {}) {
  const translated = CATALOGUES[language()]?.[template] ?? template;
  return translated.replace(/\{(\w+)\}/g, (_, name) => `${named[name]}`);
}
