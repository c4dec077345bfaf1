// A pressed or focused term shows its definition, and lights its object in the figures.

/**
 * @param {HTMLElement} root
 * @param {(target: EventTarget, type: string, handler: (event: any) => void, capture?: boolean) => void} on
 */
export function listenForTerms(root, on) {
  const bubble = root.appendChild(document.createElement("div"));
  bubble.className = "definition";
  bubble.role = "status";
  bubble.dataset.testid = "definition";
  /** @type {string[]} */
  let lit = [];

  // A frame may give a path to another trace, so the marks are set again after each one.
  const light = () => {
    let any = false;
    for (const canvas of root.querySelectorAll("[data-figure]")) {
      const { figure, dataset } = /** @type {HTMLElement & {figure?: any}} */ (canvas);
      // As `Term` in kit/terms.py says: by its name, its figure and name, or its method.
      const named = (/** @type {{name?: string, legendgroup?: string}} */ { name, legendgroup }) =>
        [name, `${dataset.figure?.split("-")[0]}/${name}`, legendgroup].some((each) => each && lit.includes(each));
      for (const path of canvas.querySelectorAll(".overlay path[data-trace]")) {
        const { trace, group } = /** @type {SVGElement} */ (path).dataset;
        const on = Boolean(path.getAttribute("d")) && named({ name: trace, legendgroup: group });
        any = path.toggleAttribute("data-lit", on) || any;
      }
      figure?.light(figure.spec.data.some(named) ? named : null);
    }
    root.classList.toggle("lighting", any);
  };

  /** @param {EventTarget | null} target */
  const show = (target) => {
    const term = target instanceof HTMLElement && target.matches(".term") ? target : null;
    if (!term && !bubble.textContent) return;
    bubble.textContent = term?.dataset.definition ?? "";
    lit = JSON.parse(term?.dataset.lights ?? "[]");
    light();
    if (!term) return;
    const { left, top, bottom } = term.getBoundingClientRect();
    const x = Math.max(Math.min(left - 20, innerWidth - bubble.offsetWidth - 12), 8);
    const below = bottom + bubble.offsetHeight + 14 < innerHeight;
    // In a notebook, what is fixed may be fixed to the cell, and not to the window.
    bubble.style.translate = "none";
    const origin = bubble.getBoundingClientRect();
    bubble.style.translate = `${x - origin.x}px ${(below ? bottom + 6 : top - origin.height - 6) - origin.y}px`;
  };

  on(root, "focusin", ({ target }) => show(target));
  on(document, "click", ({ target }) => show(target));
  on(document, "keydown", ({ key }) => key === "Escape" && show(null));
  on(root, "pointerdown", ({ target }) => target.matches(".term") || show(null));
  on(document, "scroll", () => bubble.textContent && show(document.activeElement), true);
  on(root, "frame", () => lit.length && light());
}
