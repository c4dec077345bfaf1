// Links between the explorer's pages, which change the page without loading the site again.

/**
 * Follows a click on a link marked `data-page`. Hosts switch pages on `popstate`, as for Back.
 * @param {MouseEvent} event
 */
export function followLink(event) {
  const link = event.target instanceof Element && event.target.closest("a[data-page]");
  if (!(link instanceof HTMLAnchorElement)) return;
  if (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  event.preventDefault();
  if (link.pathname === location.pathname) return;
  history.pushState(null, "", link.href);
  dispatchEvent(new PopStateEvent("popstate"));
}
