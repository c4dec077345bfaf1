// This tab's files on the server. It hands them over again when the server has forgotten them.
import { inTab, keptFiles } from "../core/storage.js";
import { language, tr } from "../text/text.js";

const TOKENS = "normball-uploads";
const MOST_FILES = 6;

export class Uploads {
  /** @type {Map<string, File>} */
  #files = new Map();
  /**
   * The secret that reaches each file. They survive a reload, and no other visitor has them.
   * @type {Map<string, string>}
   */
  #tokens = new Map(JSON.parse(inTab.get(TOKENS) || "[]"));

  /** @param {URL} base */
  constructor(base) {
    this.base = base;
  }

  get tokens() {
    return [...this.#tokens.values()].join(" ");
  }

  /** @param {File} file */
  async send(file) {
    const address = new URL(`_live/upload?name=${encodeURIComponent(file.name)}&lang=${language()}`, this.base);
    const reply = await fetch(address, { method: "POST", body: file })
      .then((response) => response.json())
      .catch(() => ({ refused: tr("The file could not be sent to the server.") }));
    if (reply.refused) throw new Error(reply.refused);
    this.#forget(file.name);
    for (const name of [...this.#tokens.keys()].slice(0, 1 - MOST_FILES)) this.#forget(name);
    this.#files.set(file.name, file);
    this.#tokens.set(file.name, reply.token);
    inTab.set(TOKENS, JSON.stringify([...this.#tokens]));
  }

  /**
   * Sends again those of the files that this browser still has, and forgets the rest.
   * @param {string[]} lost Their secrets.
   */
  async resend(lost) {
    for (const [name, token] of [...this.#tokens]) {
      if (!lost.includes(token)) continue;
      const file = this.#files.get(name) ?? (await keptFiles((files) => files.get(name)));
      this.#forget(name);
      // The page that needs a file says so, if this fails.
      if (file) await this.send(file).catch(() => {});
    }
  }

  /**
   * Keeps in the browser the files that a talk names, and no others, and has the server hold them.
   * @param {Set<string>} names
   */
  async keepFor(names) {
    for (const [name, file] of this.#files) {
      if (names.has(name)) await keptFiles((files) => files.put(file, name));
    }
    for (const file of (await keptFiles((files) => files.getAll())) ?? []) {
      if (!names.has(file.name)) {
        // Undo may bring its scene back.
        if (this.#tokens.has(file.name)) this.#files.set(file.name, file);
        await keptFiles((files) => files.delete(file.name));
      } else if (!this.#tokens.has(file.name)) await this.send(file).catch(() => {});
    }
  }

  /** @param {string} name */
  #forget(name) {
    this.#files.delete(name);
    this.#tokens.delete(name);
    inTab.set(TOKENS, JSON.stringify([...this.#tokens]));
  }
}
