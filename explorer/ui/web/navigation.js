// The Streamlit component that shows the navigation. It outlasts the pages, so it never flickers.

/** @param {{data: {navigation: object, script: string}, parentElement: HTMLElement}} component */
export default function ({ data, parentElement }) {
  const holder =
    parentElement.querySelector("div") ?? parentElement.appendChild(document.createElement("div"));
  const stopped = new AbortController();
  import(new URL(data.script, location.origin).href).then(({ showNavigation }) =>
    showNavigation(holder, data.navigation, stopped.signal),
  );
  return () => stopped.abort();
}
