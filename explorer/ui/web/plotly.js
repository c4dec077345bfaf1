// Loads plotly.js, which draws 3-D scenes, when the first one is shown. The host says where from.
let source, loading;

export let Plotly;

export function providePlotly(address) {
  source = address;
}

export function loadPlotly() {
  return (loading ??= Promise.resolve(source()).then((src) => new Promise((resolve, reject) => {
    const script = Object.assign(document.createElement("script"), { src });
    script.onload = () => resolve((Plotly = window.Plotly));
    script.onerror = () => reject(((loading = null), new Error("plotly.js did not load")));
    document.head.append(script);
  })));
}
