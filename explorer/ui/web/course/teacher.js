// The teacher's side of homework: an assignment's address, and the files that are dropped for marking.
import { whoCannotOpen } from "../embed/reach.js";
import { copy } from "../files.js";
import { tr } from "../text/text.js";

/** @import { Address } from "../core/protocol.js" */

/** @typedef {{name: string, file: File}} Dropped `name` includes the folders that it was in. */

const BUNDLE = "handed-in";

/**
 * @param {object} view
 * @param {HTMLElement} view.root
 * @param {any} view.session
 * @param {any} view.notices
 * @param {Address} view.address
 * @param {(target: EventTarget, type: string, handler: (event: any) => void, capture?: boolean) => void} view.on
 */
export function helpTeacher({ root, session, notices, address, on }) {
  const picker = () => root.querySelector("[data-handed-in]");
  /** @type {Dropped[]} */
  let dropped = [];

  on(root, "frame", () => {
    const box = root.querySelector("[data-link]");
    if (!(box instanceof HTMLTextAreaElement)) return;
    box.value = address.full(box.dataset.link ?? "");
    root.querySelector("[data-reach]")?.replaceChildren(whoCannotOpen(box.value) ?? "");
  });
  on(root, "click", async ({ target }) => {
    if (!("copyLink" in target.dataset)) return;
    // The name may have been typed a moment ago.
    await session.settled();
    copy(address.full(target.dataset.copyLink), notices);
  });

  /** @param {Dropped[]} more They join those that are being marked. */
  async function open(more) {
    const { uploads } = session.connection;
    if (!uploads) return notices.show([tr("Your own files cannot be opened here. The examples work.")]);
    const all = [...(new URLSearchParams(session.link).has("file") ? dropped : []), ...more];
    const listed = JSON.stringify(all.map(({ name, file }) => [name, file.size]));
    const bundle = new File([`${listed}\n`, ...all.map(({ file }) => file)], BUNDLE);
    const most = Number(picker()?.getAttribute("data-handed-in"));
    if (bundle.size > most) {
      return notices.show([tr("These files are larger than the limit of {limit} MB. Mark them with “normball mark”.", { limit: most / 1e6 })]);
    }
    try {
      session.act({ name: "file", text: `${BUNDLE}\n${await uploads.send(bundle)}` });
      dropped = all;
    } catch (error) {
      notices.show([/** @type {Error} */ (error).message]);
    }
  }

  on(root, "change", (event) => {
    if (event.target !== picker()) return;
    event.stopImmediatePropagation();
    const files = [...event.target.files];
    event.target.value = "";
    if (files.length) open(files.map((file) => ({ name: file.name, file })));
  }, true);
  on(document, "dragover", (event) => picker() && event.preventDefault());
  on(document, "drop", async (/** @type {DragEvent} */ event) => {
    if (!picker() || !event.dataTransfer?.files.length) return;
    event.preventDefault();
    const items = [...event.dataTransfer.items].map((item) => ({ entry: item.webkitGetAsEntry(), file: item.getAsFile() }));
    const found = items.map(({ entry, file }) => (entry?.isDirectory ? filesIn(entry) : file ? [{ name: file.name, file }] : []));
    open((await Promise.all(found)).flat());
  });
}

/**
 * @param {any} entry A dropped folder, or something in it.
 * @returns {Promise<Dropped[]>}
 */
async function filesIn(entry) {
  if (entry.isFile) return [{ name: entry.fullPath.slice(1), file: await new Promise((resolve, reject) => entry.file(resolve, reject)) }];
  const [reader, found] = [entry.createReader(), /** @type {Dropped[]} */ ([])];
  // A folder is read a hundred entries at a time.
  for (;;) {
    const entries = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (!entries.length) return found;
    found.push(...(await Promise.all(entries.map(filesIn))).flat());
  }
}
