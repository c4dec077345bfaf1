// Hands a file to the server, which holds it in memory.
import { Uploads } from "../files/uploads.js";
import { language, tr } from "../text/text.js";

/** @param {URL} base */
export function serverUploads(base) {
  return new Uploads(async (file) => {
    const address = new URL(`_live/upload?name=${encodeURIComponent(file.name)}&lang=${language()}`, base);
    const reply = await fetch(address, { method: "POST", body: file })
      .then((response) => response.json())
      .catch(() => ({ refused: tr("The file could not be sent to the server.") }));
    if (reply.refused) throw new Error(reply.refused);
    return reply;
  });
}
