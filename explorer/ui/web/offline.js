// Runs an exported HTML file: the same presenter, on frames that were computed ahead.
import { bytesOf } from "./files.js";
import { loadPlotly } from "./plotly.js";
import { Presenter } from "./presenter.js";
import { markup, painted, snapshot } from "./snapshot.js";
import { formulas } from "./tree.js";

function unzipped(id) {
  const zipped = new Blob([bytesOf(document.getElementById(id).textContent)]);
  return new Response(zipped.stream().pipeThrough(new DecompressionStream("gzip")));
}

class OfflinePresenter extends Presenter {
  show({ index, hidden, at }) {
    const { frames, hidden: posed } = this.scenes[index];
    const tree = hidden ? posed : frames[Math.round(at * (frames.length - 1))];
    if (tree !== this.drawn) this.draw((this.drawn = tree), index);
  }

  // There is nothing behind it to go back to.
  leave() {}
}

const talk = await unzipped("talk").json();
const plotly = new Blob([await unzipped("plotly").blob()], { type: "text/javascript;charset=utf-8" });
await loadPlotly(URL.createObjectURL(plotly));
for (const entry of Object.entries(talk.formulas)) formulas.set(...entry);
const presenter = new OfflinePresenter(talk.scenes, talk.theme);
presenter.root.classList.add("offline");
presenter.enter(Math.min(Presenter.sceneInAddress() ?? 0, talk.scenes.length - 1));

// `normball export` calls these two to make its pictures.
export async function pose(index, at) {
  presenter.root.classList.add("still");
  presenter.enter(index, { hidden: false, at });
  await painted();
}

export async function svg(width, height) {
  const picture = await snapshot(presenter.root, getComputedStyle(presenter.root).backgroundColor);
  picture.setAttribute("width", width);
  picture.setAttribute("height", height);
  return markup(picture);
}
