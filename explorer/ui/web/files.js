// Files in and out: uploads, downloads and the clipboard.
import { listenForOpening } from "./files/opening.js";
import { tr } from "./text/text.js";

export function save(name, blob) {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export const bytesOf = (base64) => Uint8Array.from(atob(base64), (char) => char.charCodeAt(0));

export async function copy(text, notices) {
  try {
    await navigator.clipboard.writeText(text);
    notices.flash(tr("Copied."));
  } catch {
    // Browsers offer the clipboard only on https and on localhost, and may refuse it even there.
    notices.offer(tr("The browser did not allow copying. Copy it from here:"), text);
  }
}

export function listenForFiles({ root, session, notices, on, signal }) {
  listenForOpening({ root, session, notices, on });

  on(root, "click", async ({ target: { dataset } }) => {
    if (dataset.copy) return copy(dataset.copy, notices);
    if (dataset.name !== "download") return;
    const stopped = () => new URLSearchParams(session.link).get("stopped") === "yes";
    if (stopped()) session.act({ name: "stopped", text: "no" });
    // Leaving a text box for this button has just sent an edit, which the file must include.
    await session.settled();
    const asked = { ...session.place, theme: session.theme, download: dataset.text };
    for (let pause = 0; !signal.aborted; pause = 250) {
      await new Promise((resolve) => setTimeout(resolve, pause));
      await session.settled();
      if (stopped()) return notices.clear();
      const { file, notes } = await session.connection.ask(asked);
      if (notes.length) return notices.show(notes);
      if (!file) notices.show([tr("Preparing the file…")]), session.refresh();
      else return notices.clear(), save(file.name, new Blob([file.base64 ? bytesOf(file.text) : file.text]));
    }
  });
}
