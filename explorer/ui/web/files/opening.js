// The ways to open a file: choosing it, dropping it on the page, and pasting cells.
import { tr } from "../text/text.js";

/**
 * @param {object} parts
 * @param {HTMLElement} parts.root
 * @param {import("../session.js").Session & {connection: import("../core/protocol.js").Connection}} parts.session
 * @param {import("../notices.js").Notices} parts.notices
 * @param {(target: EventTarget, type: string, handler: (event: any) => void) => void} parts.on
 */
export function listenForOpening({ root, session, notices, on }) {
  const cannotOpen = () => tr("Your own files cannot be opened here. The examples work.");

  /**
   * @param {File} file
   * @param {HTMLElement} picker The input whose control the file is for.
   */
  async function open(file, { dataset: { name, limit, read } }) {
    const { uploads } = session.connection;
    const most = Number(limit);
    if (read === undefined && !uploads) return notices.show([cannotOpen()]);
    if (file.size > most) {
      return notices.show([tr("The file is larger than the limit of {limit} MB.", { limit: most / 1e6 })]);
    }
    notices.show([tr("Opening {name}…", { name: file.name })]);
    try {
      const text = read === undefined ? `${file.name}\n${await uploads?.send(file)}` : await file.text();
      notices.clear();
      session.act({ name, text });
    } catch (error) {
      notices.show([/** @type {Error} */ (error).message]);
    }
  }

  /**
   * A tab's own place for a table comes before the page's, so rows to predict replace no data.
   * @param {EventTarget | null} target
   */
  function placeFor(target) {
    const boxes = /** @type {HTMLElement[]} */ ([...root.querySelectorAll("[data-paste]")]);
    const box = boxes.find((each) => each.parentElement?.contains(/** @type {Node} */ (target))) ?? boxes.at(-1);
    const picker = box?.parentElement?.querySelector("[type=file]");
    return box && picker instanceof HTMLElement ? { picker, name: `${box.dataset.file}` } : undefined;
  }

  on(root, "click", (event) => {
    if (!event.target.matches("[type=file]:not([data-read]), [data-paste]") || session.connection.uploads) return;
    event.preventDefault();
    notices.show([cannotOpen()]);
  });
  on(root, "beforeinput", (event) => event.target.matches("[data-paste]") && event.preventDefault());
  on(root, "change", async ({ target }) => {
    if (!target.files?.length) return;
    await open(target.files[0], target);
    target.value = "";
  });

  // In a notebook, which takes no files, the document is not ours alone.
  if (!session.connection.uploads) return;
  on(document, "dragover", (/** @type {DragEvent} */ event) => {
    if (event.dataTransfer?.types.includes("Files") && placeFor(event.target)) event.preventDefault();
  });
  on(document, "drop", (/** @type {DragEvent} */ event) => {
    const [file, place] = [event.dataTransfer?.files[0], placeFor(event.target)];
    if (!file || !place) return;
    event.preventDefault();
    open(file, place.picker);
  });

  on(document, "paste", (/** @type {ClipboardEvent & {target: Element}} */ event) => {
    const place = placeFor(event.target);
    if (!place || event.target.matches("textarea, [type=text]:not([data-paste])")) return;
    event.preventDefault();
    // A spreadsheet copies its cells as text, and as a picture too.
    const cells = event.clipboardData?.getData("text/plain") ?? "";
    const file = /[\r\n]/.test(cells.trim()) ? new File([cells], place.name) : event.clipboardData?.files[0];
    if (file && !file.type.startsWith("image/")) open(file, place.picker);
    else notices.show([tr("Copy cells in a spreadsheet, with their column names, and paste them here.")]);
  });
}
