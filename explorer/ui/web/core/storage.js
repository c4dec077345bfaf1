// The browser's storage, where it allows any. Where it does not, things last until a reload.

class Kept {
  /** @type {Map<string, string>} */
  #unsaved = new Map();
  #area;

  /** @param {() => Storage} area Merely naming a blocked area throws. */
  constructor(area) {
    this.#area = area;
  }

  get blocked() {
    try {
      return !this.#area();
    } catch {
      return true;
    }
  }

  /** @param {string} key */
  get(key) {
    return this.#unsaved.get(key) ?? (this.blocked ? null : this.#area().getItem(key)) ?? "";
  }

  /**
   * @param {string} key
   * @param {string} text
   * @returns Whether it will outlast a reload.
   */
  set(key, text) {
    try {
      this.#area().setItem(key, text);
      this.#unsaved.delete(key);
      return true;
    } catch {
      this.#unsaved.set(key, text);
      return false;
    }
  }
}

export const inBrowser = new Kept(() => localStorage);
export const inTab = new Kept(() => sessionStorage);

/**
 * @param {string} text
 * @returns {any} Undefined if nothing was stored, or it is damaged.
 */
export function readJson(text) {
  try {
    return JSON.parse(text || "null") ?? undefined;
  } catch (error) {
    if (error instanceof SyntaxError) return;
    throw error;
  }
}

let asked = false;

/** Asks the browser not to clear this site's storage by itself. Firefox then asks the user. */
export function askToKeep() {
  // A browser may refuse, and has the method only on https and on localhost.
  if (!asked) navigator.storage?.persist?.().catch(() => {});
  asked = true;
}

/**
 * One request to the store of files that talks need. It gives undefined if the browser refuses.
 * @template T
 * @param {(files: IDBObjectStore) => IDBRequest<T>} ask
 */
export async function keptFiles(ask) {
  try {
    const opening = indexedDB.open("normball");
    opening.onupgradeneeded = () => opening.result.createObjectStore("files");
    const database = await result(opening);
    const asked = ask(database.transaction("files", "readwrite").objectStore("files"));
    database.close();
    return await result(asked);
  } catch {
    return undefined;
  }
}

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function result(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}
