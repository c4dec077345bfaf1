// Links between the explorer's pages, which change the page without loading the site again.
import { recall } from "./memory.js";

/** Sent on the window while the address is still that of the view that is being left. */
export const LEAVING = "normball-leaving";

/**
 * Follows a click on a link marked `data-page`. Hosts switch pages on `popstate`, as for Back.
 * @param {MouseEvent} event
 */
export function followLink(event) {
  const link = event.target instanceof Element && event.target.closest("a[data-page]");
  if (!(link instanceof HTMLAnchorElement)) return;
  if (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  event.preventDefault();
  const address = new URL(link.href);
  // Only the navigation's links name a page and no view.
  if (link.closest(".nb-navigation")) {
    if (link.pathname === location.pathname) return;
    address.search = recall(link.dataset.page ?? "").link;
  }
  dispatchEvent(new Event(LEAVING));
  history.pushState(null, "", address);
  dispatchEvent(new PopStateEvent("popstate"));
}
