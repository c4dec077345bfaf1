// What every picture page offers: adding its view to the talk, its link, and files of it.
import { offerEmbedding } from "./embed/embed.js";
import { copyLink } from "./embed/reach.js";
import { previewSaving } from "./saving/saving.js";
import { addToTalk } from "./talks.js";
import { LANGUAGE_CHANGED, SYMBOLS, symbol, tr, useSymbol } from "./text/text.js";

export function offerSharing({ root, session, notices, address, on }) {
  const bar = root.appendChild(document.createElement("div"));
  bar.className = "sharing buttons";
  const fill = () => (bar.innerHTML = `<button type="button" data-share="talk">${tr("Add to talk")}</button>
    <details class="menu"><summary>${tr("Share")}</summary><div class="sheet">
      <button type="button" class="on-small-screens" data-share="talk">${tr("Add to talk")}</button>
      <button type="button" data-share="link">${tr("Copy the link")}</button>
      <button type="button" data-share="embed">${tr("Embed in a page or slides…")}</button>
      <button type="button" data-name="download" data-text="view">${tr("Save as one HTML file")}</button>
      <button type="button" data-name="download" data-text="live-view">${tr("Save as one HTML file that can be dragged")}</button>
      <div class="choice" role="group" aria-label="${tr("Letter for the coefficients")}"><span>${tr("Letter for the coefficients")}</span>
        ${SYMBOLS.map((name) => `<button type="button" data-symbol="${name}" aria-pressed="${name === symbol()}">${name}</button>`).join("")}</div>
    </div></details>`);
  fill();
  on(window, LANGUAGE_CHANGED, fill);

  let added;
  on(root, "click", async ({ target, detail }) => {
    const { share } = target.dataset;
    if ("save" in target.dataset) return previewSaving(root, target.closest(".picture"), session);
    if (target.dataset.symbol) return useSymbol(target.dataset.symbol);
    if (!share) return;
    await session.settled();
    if (share === "link") return copyLink(address.full(session.link), notices);
    if (share === "embed") return offerEmbedding({ root, session, notices, address });
    if (share === "talk") {
      // The second click of a double click adds nothing, but it has cleared the first one's note.
      if (detail < 2) added = addToTalk(session, notices);
      return added?.then((note) => note && notices.flash(note));
    }
  });
}
