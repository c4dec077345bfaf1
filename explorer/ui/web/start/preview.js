// Shows a ready-made picture until a view's own first frame comes, where its host has one.
import { LANGUAGE_CHANGED, tr } from "../text/text.js";

/**
 * @param {{root: HTMLElement, session: any, on: Function}} view
 * @param {{show(block: import("../core/protocol.js").Block): void}} tree
 * @returns {() => void} Shows it, in the view's theme.
 */
export function previewer({ root, session, on }, tree) {
  /** @type {import("../core/protocol.js").Connection} */
  const connection = session.connection;
  let [latest, drawn] = [0, false];
  const mark = Object.assign(document.createElement("p"), { className: "loading-mark" });

  const show = async () => {
    if (drawn || connection.state === "live") return;
    const turn = ++latest;
    const found = await connection.preview?.({ ...session.place, theme: session.theme });
    if (!found?.tree || drawn || turn !== latest || session.stopped) return;
    tree.show(found.tree);
    root.dispatchEvent(new Event("preview"));
    if (found.exact) return;
    // It is of other settings, so nothing may be read from it or done to it.
    root.querySelector(".page")?.setAttribute("inert", "");
    mark.textContent = tr("Loading this link’s own settings…");
    root.append(mark);
  };
  on(window, LANGUAGE_CHANGED, show);
  on(root, "frame", () => {
    if (drawn) return;
    drawn = true;
    mark.remove();
    root.querySelector(".page[inert]")?.removeAttribute("inert");
  });
  return show;
}
