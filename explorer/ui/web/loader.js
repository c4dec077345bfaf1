// The Streamlit component. It is called again on every change of data or theme, so its state
// lives on the element. The work is done by the modules that it loads.
export default function ({ data: bytes, parentElement, setStateValue }) {
  const data = JSON.parse(new TextDecoder().decode(bytes));
  // Under a sub-path, the home page's address may lack the slash that relative addresses need.
  if (data.prefix && !data.page && location.pathname.endsWith(`/${data.prefix}`)) {
    history.replaceState(history.state, "", `${location.pathname}/${location.search}`);
  }
  const base = new URL(".", location.href);
  if (normballGuard.tooOld()) return normballGuard.explain(parentElement, "old");
  parentElement.live ??= import(new URL(`${data.scripts}server/streamlit.js`, base)).then(
    ({ mount }) => mount(parentElement, data.pages, base),
    () => normballGuard.explain(parentElement, "missing"),
  );
  const relay = (request) => setStateValue("request", request);
  parentElement.live.then((page) => page?.rerun(relay, data.reply));
  return () => {
    parentElement.live.then((page) => page?.stop());
    delete parentElement.live;
  };
}
