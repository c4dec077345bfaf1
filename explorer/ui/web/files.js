// Files in and out: uploads, downloads and the clipboard.
const TOKEN = "normball-upload";

// The secret that reaches this tab's upload. It survives a reload, and no other visitor has it.
export const uploadToken = () => sessionStorage.getItem(TOKEN) ?? "";

async function upload(file, base) {
  const address = new URL(`_live/upload?name=${encodeURIComponent(file.name)}`, base);
  const reply = await fetch(address, { method: "POST", body: file })
    .then((response) => response.json())
    .catch(() => ({ refused: "The file could not be sent to the server." }));
  if (reply.refused) throw new Error(reply.refused);
  sessionStorage.setItem(TOKEN, reply.token);
}

export function save(name, blob) {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export const bytesOf = (base64) => Uint8Array.from(atob(base64), (char) => char.charCodeAt(0));

export async function copy(text, notices) {
  // Browsers offer the clipboard only on https and on localhost.
  if (!navigator.clipboard) return void prompt("Copy this:", text);
  await navigator.clipboard.writeText(text);
  notices.flash("Copied.");
}

export function listenForFiles({ root, session, notices, base, on, signal }) {
  on(root, "change", async ({ target }) => {
    const [file] = target.files ?? [];
    if (!file) return;
    const { name, limit, read } = target.dataset;
    try {
      if (file.size > limit) throw new Error(`The file is larger than the limit of ${limit / 1e6} MB.`);
      notices.show([`Opening ${file.name}…`]);
      if (read === undefined) await upload(file, base);
      notices.clear();
      session.act({ name, text: read === undefined ? file.name : await file.text() });
    } catch (error) {
      notices.show([error.message]);
    }
    target.value = "";
  });

  on(root, "click", async ({ target: { dataset } }) => {
    if (dataset.copy) return copy(dataset.copy, notices);
    if (dataset.name !== "download") return;
    // Leaving a text box for this button has just sent an edit, which the file must include.
    await session.settled();
    const asked = { ...session.place, theme: session.theme, download: dataset.text };
    for (let pause = 0; !signal.aborted; pause = 250) {
      await new Promise((resolve) => setTimeout(resolve, pause));
      const { file, notes } = await session.connection.ask(asked);
      if (notes.length) return notices.show(notes);
      if (!file) notices.show(["Preparing the file…"]);
      else return notices.clear(), save(file.name, new Blob([file.base64 ? bytesOf(file.text) : file.text]));
    }
  });
}
