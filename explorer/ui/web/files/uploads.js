// This tab's files, known by their content. Each request gets the secrets of those that it needs,
// and a file is handed to the host again whenever the host lacks it.
import { inTab, keptFiles } from "../core/storage.js";
import { keyOf, needsOf, requestNeeds } from "./needs.js";

/** @import { Request } from "../core/protocol.js" */
/** @import { Need } from "./needs.js" */

/** @typedef {{token: string, digest: string}} Receipt `token` is the secret that reaches a file. */
/** @typedef {Receipt & {name: string, file?: File}} Held */

const STORED = "normball-files";
const MOST_FILES = 100;

export class Uploads {
  /** @type {Held[]} The newest last. Their secrets survive a reload, and no other visitor has them. */
  #held = JSON.parse(inTab.get(STORED) || "[]");
  /** @type {Map<string, string>} The digest that a name stands for, in links that have none. */
  #named = new Map();
  /** @type {Map<string, File>} Files that have left the talk. Undo may bring their scenes back. */
  #spare = new Map();
  /** @type {Set<string>} The keys of files that this browser does not have. */
  #absent = new Set();
  /** @type {WeakSet<Request>} */
  #provided = new WeakSet();
  #hand;

  /** @param {(file: File) => Promise<Receipt>} hand Gives a file to the host. */
  constructor(hand) {
    this.#hand = hand;
  }

  /**
   * @param {File} file
   * @returns The file's digest.
   */
  async send(file) {
    const { token, digest } = await this.#hand(file);
    const others = this.#held.filter((each) => each.digest !== digest || each.name !== file.name);
    this.#held = [...others, { name: file.name, digest, token, file }].slice(-MOST_FILES);
    inTab.set(STORED, JSON.stringify(this.#held, ["name", "digest", "token"]));
    this.#absent.clear();
    return digest;
  }

  /**
   * The host takes the first file of a name for a link that has no digest, so those come first.
   * @param {Request} request
   */
  tokens(request) {
    const needs = requestNeeds(request).toSorted((a, b) => a.digest.length - b.digest.length);
    return [...new Set(needs.map((need) => this.#find(need)?.token))].join(" ").trim();
  }

  /** @param {Request} request Whether it must wait for `provide`. */
  lacks(request) {
    return !this.#provided.has(request) && requestNeeds(request).some((need) => this.#isDue(need));
  }

  /**
   * Hands over those of a request's files that the browser has and the host does not.
   * @param {Request} request
   * @param {string[]} lost The secrets that the host has forgotten.
   */
  async provide(request, lost) {
    for (const each of this.#held) if (lost.includes(each.token)) each.token = "";
    this.#provided.add(request);
    for (const need of requestNeeds(request)) {
      // The page that needs a file says so, if this fails.
      if (this.#isDue(need)) await this.#fetch(need).catch(() => {});
    }
  }

  /**
   * Keeps in the browser the files that a talk's scenes show, and no others.
   * @param {string} talk
   */
  async keepFor(talk) {
    const needs = new Map(needsOf(talk).map((need) => [keyOf(need), need]));
    const stored = ((await keptFiles((files) => files.getAllKeys())) ?? []).map(String);
    for (const [key, need] of needs) {
      const file = this.#spare.get(key) ?? this.#find(need)?.file;
      if (file && !stored.includes(key)) await keptFiles((files) => files.put(file, key));
    }
    for (const key of stored.filter((each) => !needs.has(each))) {
      this.#spare.set(key, await keptFiles((files) => files.get(key)));
      await keptFiles((files) => files.delete(key));
    }
    this.#absent.clear();
  }

  /** @param {Need} need */
  #find({ name, digest }) {
    const named = (/** @type {Held} */ each) => each.name === name && each.digest === this.#named.get(name);
    const found = this.#held.filter((each) => (digest ? each.digest === digest : named(each)));
    return found.findLast((each) => each.token) ?? found.at(-1);
  }

  /** @param {Need} need */
  #isDue(need) {
    return !this.#find(need)?.token && !this.#absent.has(keyOf(need));
  }

  /**
   * A name alone means the file that a talk has stored under it, or else the newest of that name.
   * @param {Need} need
   */
  async #fetch(need) {
    const key = keyOf(need);
    const file = this.#find(need)?.file ?? this.#spare.get(key) ?? (await keptFiles((files) => files.get(key)));
    const namesake = need.digest ? undefined : this.#held.findLast((each) => each.name === need.name);
    const source = file ?? (namesake?.token ? undefined : namesake?.file);
    const digest = source ? await this.send(source) : namesake?.token && namesake.digest;
    if (!digest) this.#absent.add(key);
    else if (!need.digest) this.#named.set(need.name, digest);
  }
}
