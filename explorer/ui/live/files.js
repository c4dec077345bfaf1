// Files in and out: uploads, downloads and the clipboard.
const TOKEN = "normball-upload";

// The secret that reaches this tab's upload. It survives a reload, and no other tab has it.
export const uploadToken = () => sessionStorage.getItem(TOKEN) ?? "";

export async function upload(file, base) {
  const address = new URL(`_live/upload?name=${encodeURIComponent(file.name)}`, base);
  const reply = await fetch(address, { method: "POST", body: file })
    .then((response) => response.json())
    .catch(() => ({ refused: "The file could not be sent to the server." }));
  if (reply.refused) throw new Error(reply.refused);
  sessionStorage.setItem(TOKEN, reply.token);
}

export function save(name, content) {
  const href = URL.createObjectURL(content instanceof Blob ? content : new Blob([content]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export async function copy(text, notices) {
  // Browsers offer the clipboard only on https and on localhost.
  if (!navigator.clipboard) return void prompt("Copy this:", text);
  await navigator.clipboard.writeText(text);
  notices.flash("Copied.");
}

export function listenForFiles(root, session, notices, base, signal) {
  async function receive({ target }) {
    const [file] = target.files ?? [];
    if (!file) return;
    const { name, limit } = target.dataset;
    try {
      if (file.size > limit) throw new Error(`The file is larger than the limit of ${limit / 1e6} MB.`);
      notices.show([`Opening ${file.name}…`]);
      await upload(file, base);
      notices.clear();
      session.act({ name, text: file.name });
    } catch (error) {
      notices.show([error.message]);
    }
    target.value = "";
  }
  root.addEventListener("change", receive, { signal });
  const copyOnPress = ({ target }) => target.dataset.copy && copy(target.dataset.copy, notices);
  root.addEventListener("click", copyOnPress, { signal });
}
