// Makes the document match a tree of blocks (see ui/blocks.py), touching only what changed.
import { Figure } from "./figure.js";
import { fitWords } from "./talk/fit.js";

// The markup of each formula, by its LaTeX. It comes from the server's own typesetter.
export const formulas = new Map();

const NOT_ATTRIBUTES = new Set(["key", "value"]);

// A block with a key keeps its element when siblings come or go, and never takes another key's.
const keyOf = (block) => block?.attrs?.key ?? block?.attrs?.["data-control"];

export class Tree {
  constructor(root, session) {
    this.session = session;
    this.node = root.appendChild(document.createTextNode(""));
  }

  show(block) {
    Object.assign(this, { figures: [], waiting: false, words: null });
    this.node = this.patch(this.node, block);
    // A figure measures its box, so it waits until the rest of the page is in place.
    for (const node of this.figures) (node.figure ??= new Figure(node, this.session)).show(node.block);
    if (this.words) fitWords(this.words);
  }

  remove() {
    discard(this.node);
  }

  patch(node, block) {
    if (typeof block === "string") {
      if (node.nodeType !== Node.TEXT_NODE) return replace(node, document.createTextNode(block));
      if (node.data !== block) node.data = block;
      return node;
    }
    const same = node.block?.tag === block.tag && keyOf(node.block) === keyOf(block);
    if (!same || node.block.latex !== block.latex) {
      node = replace(node, document.createElement(block.tag));
    }
    const old = node.block ?? { attrs: {} };
    node.block = block;
    for (const name in old.attrs) if (!(name in block.attrs)) node.removeAttribute(name);
    for (const [name, value] of Object.entries(block.attrs)) {
      if (value !== old.attrs[name] && !NOT_ATTRIBUTES.has(name)) node.setAttribute(name, value);
    }
    if (block.tag === "progress" || "data-polling" in block.attrs) this.waiting = true;
    if (block.attrs.key === "words") this.words = node;
    if ("figure" in block) this.figures.push(node);
    else if (block.latex) node.firstChild || (node.innerHTML = formulas.get(block.latex));
    else if (!block.keep) this.patchChildren(node, block.kids);
    if (!("data-draft" in block.attrs && block.attrs.value === old.attrs.value)) showValue(node);
    return node;
  }

  patchChildren(node, blocks) {
    blocks.forEach((block, index) => {
      if (keyOf(node.childNodes[index]?.block) !== keyOf(block)) align(node, blocks, index);
      this.patch(node.childNodes[index] ?? node.appendChild(document.createTextNode("")), block);
    });
    while (node.childNodes.length > blocks.length) discard(node.lastChild);
  }
}

// A control that the user is holding or typing in keeps what they gave it.
export function showValue(node) {
  const value = node.block?.attrs.value;
  if (value === undefined || node.inUse || node.value === String(value)) return;
  // What is typed next must still replace the whole of a value that was selected.
  const selected = node.getRootNode().activeElement === node && node.selectionEnd - node.selectionStart === node.value.length;
  node.value = value;
  if (selected) node.select();
}

// Makes room before the child at `index`, or closes up to a later one. To move a child would end its
// focus and its drag.
function align(node, blocks, index) {
  const olds = [...node.childNodes].slice(index);
  const [had, wanted] = [olds.map((old) => keyOf(old.block)), blocks.slice(index).map(keyOf)];
  if (had[0] !== undefined && wanted.includes(had[0])) olds[0].before("");
  else if (wanted[0] !== undefined && had.includes(wanted[0])) olds.slice(0, had.indexOf(wanted[0])).forEach(discard);
}

function replace(node, fresh) {
  node.before(fresh);
  discard(node);
  return fresh;
}

function discard(node) {
  if (node.querySelectorAll) {
    for (const each of [node, ...node.querySelectorAll("[data-figure]")]) each.figure?.remove();
  }
  node.remove();
}
