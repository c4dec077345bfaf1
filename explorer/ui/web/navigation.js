// The Streamlit component that shows the navigation. It outlasts the pages, so it never flickers.

/** @param {{data: {html: string, links: string}, parentElement: HTMLElement}} component */
export default function ({ data, parentElement }) {
  const holder =
    parentElement.querySelector("div") ?? parentElement.appendChild(document.createElement("div"));
  holder.innerHTML = data.html;
  const stopped = new AbortController();
  const { signal } = stopped;
  import(new URL(data.links, location.origin).href).then(({ followLink }) =>
    holder.addEventListener("click", followLink, { signal }),
  );
  /** @param {Event} event */
  const close = (event) => {
    const escaped = event instanceof KeyboardEvent && event.key === "Escape";
    if (escaped || !event.composedPath().includes(holder)) {
      holder.querySelector("details")?.removeAttribute("open");
    }
  };
  for (const type of ["pointerdown", "keydown"]) addEventListener(type, close, { signal });
  return () => stopped.abort();
}
