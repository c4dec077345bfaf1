// A phone shows one figure of a page at a time. The choice is no part of the view or of its link.

/** @param {{root: HTMLElement, on: Function}} view */
export function switchFigures({ root, on }) {
  const show = () => {
    for (const choices of root.querySelectorAll(".figure-switch")) {
      const figures = [...(choices.previousElementSibling?.children ?? [])];
      // The last button, which shows them all, has no figure of its own.
      const chosen = figures[[...choices.children].findIndex((button) => button.getAttribute("aria-pressed") === "true")];
      for (const figure of figures) figure.toggleAttribute("data-away", Boolean(chosen) && figure !== chosen);
    }
  };
  on(root, "click", (/** @type {MouseEvent} */ { target }) => {
    if (!(target instanceof Element && target.matches(".figure-switch > button"))) return;
    for (const button of target.parentElement?.children ?? []) button.setAttribute("aria-pressed", `${button === target}`);
    show();
  });
  for (const type of ["preview", "frame"]) on(root, type, show);
}
