// Save: the choices for a figure, its preview, and then its file. Python draws all of them.
import { bytesOf, save } from "../files.js";
import { addressOf, finished, png } from "./finishing.js";
import { tr } from "../text/text.js";

/** @import { Session } from "../session.js" */
/**
 * What can be chosen, as `ui/paper` offers it.
 * @typedef {object} Offer
 * @property {Record<string, string>} panels Each picture's name, and what it is called.
 * @property {string[]} labels
 * @property {string} caption
 * @property {boolean} formula
 * @property {Record<string, string | null>} refusals Why a kind of file cannot be written.
 */

const SWITCHES = ["titles", "numbers", "formula", "grey", "transparent"];

/** @type {(name: string, words: string, on?: boolean) => string} */
const tick = (name, words, on = true) => `<label><input type="checkbox" name="${name}" ${on ? "checked" : ""}> ${words}</label>`;

const fields = () => `<img alt="${tr("The figure as it will be saved")}"><form method="dialog"><div class="choices">
  <fieldset name="panels"><legend>${tr("Panels")}</legend></fieldset>
  <fieldset><legend>${tr("Show")}</legend>${tick("titles", tr("Titles"))}${tick("numbers", tr("Numbers"))}
    ${tick("formula", tr("Formula"))}${tick("captioned", tr("Caption"))}</fieldset>
  <textarea name="caption" rows="3" maxlength="600" aria-label="${tr("The caption’s words")}"></textarea>
  <details><summary>${tr("Retype the labels")}</summary><p>${tr("Write a formula between dollar signs. An empty label is left out.")}</p>
    <fieldset name="labels"></fieldset></details>
  <label>${tr("Width")} <select name="width"><option value="8.5">${tr("A column, 8.5 cm")}</option>
    <option value="11" selected>${tr("A slide, 11 cm")}</option><option value="16">${tr("A page, 16 cm")}</option></select></label>
  ${tick("grey", tr("Grey, for print"), false)}${tick("transparent", tr("Transparent background"), false)}</div>
  <output name="said" role="status"></output>
  <div class="buttons"><button type="button" class="primary" value="pdf">PDF</button><button type="button" value="tex">TikZ</button>
    <button type="button" value="png">PNG</button><button type="button" value="svg">SVG</button><button>${tr("Close")}</button></div></form>`;

/**
 * @param {Element} root The view.
 * @param {Element} picture The one whose Save was pressed.
 * @param {Session} session
 */
export function previewSaving(root, picture, session) {
  const dialog = root.appendChild(document.createElement("dialog"));
  Object.assign(dialog, { className: "saving-preview", ariaLabel: tr("Save this figure"), innerHTML: fields() });
  const [image, form] = /** @type {[HTMLImageElement, HTMLFormElement]} */ ([...dialog.children]);
  let panels = [`${picture.querySelector("[data-figure]")?.getAttribute("data-figure")}`];
  /** @type {Map<string, string>} */
  const labels = new Map();
  let ownCaption = false;

  /** @param {string} kind */
  async function ask(kind) {
    const { place, theme, connection } = /** @type {any} */ (session);
    const caption = !form.captioned.checked ? "" : ownCaption ? form.caption.value : null;
    const switches = Object.fromEntries(SWITCHES.map((name) => [name, form[name].checked]));
    const saving = { kind, panels, caption, labels: Object.fromEntries(labels), width: +form.width.value, ...switches };
    const { file, offer, notes } = await connection.ask({ ...place, theme, saving });
    form.said.value = notes.join(" ");
    return /** @type {{file?: {name: string, text: string, base64: boolean}, offer?: Offer}} */ ({ file, offer });
  }

  /** @param {Offer} offer */
  function show(offer) {
    fill(form.panels, Object.keys(offer.panels), (name) => entry(offer.panels[name], { type: "checkbox", value: name, checked: panels.includes(name) }));
    fill(form.labels, offer.labels, (old) => entry("", { value: labels.get(old) ?? old, ariaLabel: tr("Words for the label “{label}”", { label: old }), maxLength: 200 }, old));
    form.panels.hidden = form.panels.elements.length < 2;
    form.labels.parentElement.hidden = !offer.labels.length;
    for (const name of ["grey", "titles"]) form[name].parentElement.hidden = Boolean(offer.refusals.pdf);
    form.formula.parentElement.hidden = !offer.formula;
    form.caption.hidden = !form.captioned.checked;
    if (!ownCaption) form.caption.value = offer.caption;
    for (const button of form.querySelectorAll("button")) button.disabled = Boolean(offer.refusals[button.value]);
    form.said.value ||= Object.values(offer.refusals).find(Boolean) ?? "";
  }

  /** The latest preview. Changes that come while one is being drawn share the next. @type {Promise<{name: string, svg: Element} | undefined>} */
  let drawn = Promise.resolve(undefined);
  let changes = 0;
  function redraw() {
    const change = ++changes;
    drawn = drawn.then(async () => {
      if (!dialog.open || change < changes) return;
      await session.settled();
      const { file, offer } = await ask("svg");
      if (!file || !offer) return;
      show(offer);
      const svg = await finished(file.text, root, dialog, form.transparent.checked);
      image.src = addressOf(svg);
      return { name: file.name.replace(/\.svg$/, ""), svg };
    });
  }

  form.oninput = ({ target }) => {
    const input = /** @type {HTMLInputElement} */ (target);
    if (input === form.caption) ownCaption = true;
    if (form.labels.contains(input)) labels.set(`${input.dataset.old}`, input.value);
    if (form.panels.contains(input)) {
      // The last panel stays.
      input.checked ||= !form.panels.querySelector(":checked");
      panels = [...form.panels.querySelectorAll(":checked")].map((each) => each.value);
    }
    redraw();
  };
  // Enter in a label would close the dialog, and lose what has been chosen.
  form.onkeydown = (event) => void (event.key === "Enter" && form.labels.contains(event.target) && event.preventDefault());
  form.onclick = async ({ target }) => {
    const kind = target instanceof HTMLButtonElement && target.value;
    const preview = kind && (await drawn);
    if (!preview) return;
    if (kind === "png") return save(`${preview.name}.png`, await png(preview.svg));
    if (kind === "svg") return save(`${preview.name}.svg`, new Blob([new XMLSerializer().serializeToString(preview.svg)]));
    const { file } = await ask(kind);
    if (file) save(file.name, new Blob([file.base64 ? bytesOf(file.text) : file.text]));
  };
  dialog.onclose = () => dialog.remove();
  dialog.showModal();
  redraw();
}

/**
 * Gives a group a control for each key, unless it has just those: the user may be typing in one.
 * @param {HTMLFieldSetElement} group
 * @param {string[]} keys
 * @param {(key: string) => Element} make
 */
function fill(group, keys, make) {
  if (group.dataset.keys === JSON.stringify(keys)) return;
  group.dataset.keys = JSON.stringify(keys);
  group.replaceChildren(...group.querySelectorAll("legend"), ...keys.map(make));
}

/** @type {(words: string, properties: object, old?: string) => Element} */
function entry(words, properties, old) {
  const [label, input] = [document.createElement("label"), Object.assign(document.createElement("input"), properties)];
  if (old !== undefined) input.dataset.old = old;
  label.append(input, ` ${words}`);
  return label;
}
