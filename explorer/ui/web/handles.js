// The things in a figure that can be dragged, by mouse, touch or arrow keys.
import { child, set, trim } from "./overlay.js";
import { onTap, touchedHandle } from "./touch/gestures.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

// The steps that a key asks for, five at a time with Shift. It takes the key if it is an arrow.
export function arrowSteps(event) {
  if (!ARROWS[event.key] || event.altKey || event.metaKey || event.ctrlKey) return null;
  event.preventDefault();
  return ARROWS[event.key].map((step) => step * (event.shiftKey ? 5 : 1));
}

export class Handles {
  constructor(figure, session) {
    Object.assign(this, { figure, session });
    this.edges = child(figure.overlay.svg, 2, "svg", {});
    this.layer = figure.sheet.appendChild(document.createElement("div"));
    figure.sheet.addEventListener("pointerdown", (event) => this.grab(event));
  }

  show(handles, click) {
    const { axes, overlay, sheet } = this.figure;
    this.click = click;
    sheet.classList.toggle("clickable", Boolean(click));
    handles.forEach((handle, index) => {
      const node = this.layer.children[index] ?? this.create();
      const [x, y] = handle.at.map((value, i) => axes[i].clamp(axes[i].pixel(value)));
      node.handle = handle;
      set(node, {
        class: handle.along ? "handle grip" : `handle ${handle.look ?? ""}`,
        style: `transform: translate(${x}px, ${y}px)`,
        "aria-label": handle.label,
        "data-testid": `${handle.name}-handle`,
        "data-hint": handle.hint ?? "",
      });
    });
    trim(this.layer, handles.length);

    const edged = handles.filter(({ along }) => overlay.lines.has(along));
    child(overlay.svg, 2, "svg", overlay.clipped.drawn);
    edged.forEach((handle, index) => {
      const { d } = overlay.lines.get(handle.along);
      child(this.edges, index, "path", { class: "grab", d }).handle = handle;
    });
    trim(this.edges, edged.length);
  }

  create() {
    const node = this.layer.appendChild(document.createElement("button"));
    node.type = "button";
    node.onkeydown = (event) => {
      const steps = arrowSteps(event);
      if (!steps) return;
      this.session.move(node.handle.name, { briefly: true });
      this.session.act({ name: node.handle.name, steps });
    };
    return node;
  }

  grab(event) {
    const { figure, session } = this;
    const target = event.pointerType === "touch" ? touchedHandle(event, this.layer) : event.target;
    const handle = target?.handle;
    const name = handle?.name ?? this.click;
    if (!name || event.button !== 0 || !event.isPrimary) return;
    const locate = figure.locator();
    if (!handle && event.pointerType === "touch") return onTap(event, () => session.act({ name, point: locate(event) }));
    // Where a tap places the handle, one that lands on the handle itself does so too.
    if (event.pointerType === "touch" && name === this.click) onTap(event, () => session.act({ name, point: locate(event) }));
    if (handle?.look === "pressable") onTap(event, () => session.act({ name }));
    const anchor = handle?.along ? this.nearest(handle.along, locate(event)) : undefined;
    // A handle taken off-centre stays that far from the pointer, rather than jumping under it.
    const box = target.getBoundingClientRect();
    const centred = target.matches(".handle");
    // A point beyond the axes has its handle at their edge, and moves only as far as the pointer.
    const [beyondX, beyondY] = figure.axes.map((axis, i) => {
      const pixel = target.matches(".handle:not(.grip, .sideways)") && !axis.log ? axis.pixel(handle.at[i]) : axis.start;
      return (pixel - axis.clamp(pixel)) * figure.zoom;
    });
    const dx = centred ? box.left + box.width / 2 - event.clientX + beyondX : 0;
    const dy = centred ? box.top + box.height / 2 - event.clientY + beyondY : 0;
    const follow = ({ clientX, clientY }) => {
      const point = locate({ clientX: clientX + dx, clientY: clientY + dy });
      session.act({ name, point, anchor });
    };

    const { sheet } = figure;
    sheet.setPointerCapture(event.pointerId);
    sheet.classList.add("dragging");
    sheet.onpointermove = (move) => move.isPrimary && follow(move);
    sheet.onlostpointercapture = () => {
      sheet.onpointermove = sheet.onlostpointercapture = null;
      sheet.classList.remove("dragging");
      session.rest();
    };
    event.preventDefault();
    [...this.layer.children].find((node) => node.handle.name === name)?.focus({ preventScroll: true, focusVisible: false });
    session.move(name);
    if (handle) session.refresh();
    else follow(event);
  }

  // The vertex of a drawn line that is closest to a point, in the figure's units.
  nearest(trace, point) {
    const { axes, overlay } = this.figure;
    const [x, y] = point.map((value, i) => axes[i].pixel(value));
    const distance = ([px, py]) => Math.hypot(px - x, py - y);
    const best = overlay.lines.get(trace).points.reduce((a, b) => (distance(b) < distance(a) ? b : a));
    // Within a pixel of an axis is on it.
    return best.map((px, i) => (Math.abs(px - axes[i].pixel(0)) < 1 ? 0 : axes[i].value(px)));
  }
}
