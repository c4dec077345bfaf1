// The code that puts a view inside someone else's page.
import { copy } from "../files.js";
import { tr } from "../text/text.js";
import { whoCannotOpen } from "./reach.js";

/** @import { Address } from "../core/protocol.js" */

/**
 * A dialog that gives the code for an iframe, with a choice of the view's controls.
 * @param {{root: HTMLElement, session: {link: string}, notices: any, address: Address}} view
 */
export function offerEmbedding({ root, session, notices, address }) {
  const dialog = root.appendChild(document.createElement("dialog"));
  dialog.className = "embedding";
  dialog.ariaLabel = tr("Embed this view");
  dialog.innerHTML = `<form method="dialog"><fieldset><legend>${tr("Controls to show")}</legend></fieldset>
    <fieldset><legend>${tr("Code for")}</legend>
      <label><input type="radio" name="for" value="page" checked> ${tr("A web page")}</label>
      <label><input type="radio" name="for" value="slides"> ${tr("Quarto or reveal.js slides")}</label></fieldset>
    <p class="warning" role="status"></p>
    <textarea name="code" rows="5" readonly aria-label="${tr("The code")}"></textarea>
    <div class="buttons"><button class="primary" value="copy">${tr("Copy")}</button><button>${tr("Close")}</button></div></form>`;
  const form = /** @type {HTMLFormElement} */ (dialog.firstChild);
  form.querySelector(".warning")?.append(whoCannotOpen(address.full(session.link)) ?? "");
  const offered = new Set();
  for (const control of root.querySelectorAll(".rail [data-control]")) {
    const value = control.getAttribute("data-control");
    const named = control.ariaLabel ?? control.querySelector("[type=range], [role=group]")?.ariaLabel;
    if (!named || offered.has(value)) continue;
    offered.add(value);
    const checked = control.matches(".rail > .slider:not(.follows)") && form.querySelectorAll("[name=control]:checked").length < 2;
    const label = form.children[0].appendChild(document.createElement("label"));
    label.append(Object.assign(document.createElement("input"), { type: "checkbox", name: "control", value, checked }), ` ${named}`);
  }
  form.oninput = () => {
    const chosen = new FormData(form);
    const controls = chosen.getAll("control").join(",");
    const link = `${session.link}&bare=1${controls && `&controls=${controls}`}&embed=true`;
    const [source, title] = [address.full(link).replaceAll("&", "&amp;"), "Norm Ball Explorer"];
    // reveal.js loads a data-src when its slide comes near, and stretches the frame to the slide.
    // Without data-external, Quarto's embed-resources would copy the page in, and break it.
    form.code.value =
      chosen.get("for") === "page"
        ? `<iframe src="${source}" data-external="1" title="${title}" width="800" height="500" style="max-width: 100%; border: 0"></iframe>`
        : `<iframe data-src="${source}" data-preload data-external="1" title="${title}" class="r-stretch" width="100%" style="border: 0"></iframe>`;
  };
  form.dispatchEvent(new Event("input"));
  // Safari allows copying only during the press, and the dialog closes after that has ended.
  form.onsubmit = ({ submitter }) => {
    if (submitter?.getAttribute("value") === "copy") copy(form.code.value, notices);
  };
  dialog.onclose = () => dialog.remove();
  dialog.showModal();
}
