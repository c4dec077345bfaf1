// Runs an exported HTML file: the same presenter, on frames that were computed ahead.
import { bytesOf } from "./files.js";
import { Notices } from "./notices.js";
import { providePlotly } from "./plotly.js";
import { Presenter } from "./presenter.js";
import { PythonFailure } from "./python/interpreter.js";
import { PythonConnection } from "./python/python.js";
import { Session } from "./session.js";
import { flattenScenes, markup, painted, snapshot } from "./saving/snapshot.js";
import { isWaiting, placeOf } from "./talks.js";
import { tr, useLanguage } from "./text/text.js";
import { formulas } from "./tree.js";

function unzipped(id) {
  const zipped = new Blob([bytesOf(document.getElementById(id).textContent)]);
  return new Response(zipped.stream().pipeThrough(new DecompressionStream("gzip")));
}

// Python is at the end of a live file, which the browser may still be reading.
async function runtime() {
  // The first scene is drawn before this goes on.
  await new Promise((resolve) => setTimeout(resolve));
  if (document.readyState === "loading") await new Promise((resolve) => addEventListener("DOMContentLoaded", resolve));
  const parts = [...document.querySelectorAll("[data-part]")].map((node) => [node.dataset.part, Promise.resolve(node.textContent)]);
  const script = document.getElementById("python")?.textContent;
  if (!document.getElementById("third-party-notices")) throw new PythonFailure(tr("This file was cut short, so its pictures cannot move. Get it again from where it came."));
  return { script: Promise.resolve(new TextDecoder().decode(bytesOf(script))), parts: Object.fromEntries(parts) };
}

// It shows ready-made frames. In a live file Python draws those of a drag, and of a quick sweep.
class OfflinePresenter extends Presenter {
  constructor(made, theme, connection) {
    const session = connection && new Session(connection, {}, (frame, { stage }, actions) => this.receive(frame, stage, actions));
    super(made.map(({ scene }) => scene), theme, session);
    Object.assign(this, { made, session });
    if (!connection) return;
    session.theme = theme;
    const notices = new Notices(this.root);
    const report = () => notices.connection(connection);
    connection.addEventListener("state", () => {
      report();
      if (connection.state === "failed") setTimeout(() => notices.area.remove(), 12_000);
    });
    report();
    connection.ask({ ...placeOf(made.find(({ live }) => live).scene, 0, false), theme });
  }

  show({ index, hidden, at }) {
    const { scene, live, slow, frames, posed } = this.made[index];
    const { session } = this;
    const tree = hidden ? posed : frames[Math.round(at * (frames.length - 1))];
    const place = placeOf(scene, index, hidden);
    const between = live && !slow && at > 0 && at < 1 && session.connection.state === "live";
    this.stage = place.stage;
    this.stage.between = between;
    session?.move(between ? scene.sweep.to.split("=")[0] : "");
    if (between) return session.visit(place, { name: "sweep", at });
    if (live) Object.assign(session, { place: { ...place, link: tree.link }, queue: [], stale: false });
    if (tree !== this.drawn) this.draw((this.drawn = tree), index);
  }

  receive({ tree }, stage, actions) {
    const current = stage === this.stage || (stage.between && this.stage.between && stage.index === this.stage.index);
    if (!tree || !current) return;
    if (actions[0]?.name === "sweep" && isWaiting(tree)) {
      this.made[stage.index].slow = true;
      return this.show(this.state);
    }
    this.draw((this.drawn = tree), stage.index);
    if (this.tree.waiting) this.session.poll();
  }

  // There is nothing behind it to go back to.
  leave() {}
}

useLanguage(document.documentElement.lang);
const talk = await unzipped("talk").json();
providePlotly(async () => URL.createObjectURL(new Blob([await unzipped("plotly").blob()], { type: "text/javascript;charset=utf-8" })));
// Labels are measured once, and so not until their typeface is there.
await document.fonts.load('16px "Source Sans"');
for (const entry of Object.entries(talk.formulas)) formulas.set(...entry);
const python = talk.scenes.some(({ live }) => live) ? new PythonConnection(runtime) : null;
const presenter = new OfflinePresenter(talk.scenes, talk.theme, python);
presenter.root.classList.add("offline");
presenter.enter(Math.min(Presenter.sceneInAddress() ?? 0, talk.scenes.length - 1));

// `normball export` calls these to make its pictures.
export async function pose(index, at) {
  presenter.root.classList.add("still");
  presenter.enter(index, { hidden: false, at });
  await painted();
}

export const beforePrinting = () => flattenScenes(presenter.root);

// Whether the scene has Chinese that no font here can draw. A missing character is drawn as the
// same box as one that does not exist.
export function lacksFont() {
  const [char] = presenter.root.textContent.match(/\p{Script=Han}/u) ?? [];
  const drawn = (text) => {
    const context = document.createElement("canvas").getContext("2d");
    context.font = `40px ${getComputedStyle(presenter.root).fontFamily}`;
    context.fillText(text, 10, 60);
    return context.canvas.toDataURL();
  };
  return Boolean(char) && drawn(char) === drawn("\u{10ffff}");
}

export async function svg(width, height) {
  const picture = await snapshot(presenter.root, getComputedStyle(presenter.root).backgroundColor);
  picture.setAttribute("width", width);
  picture.setAttribute("height", height);
  return markup(picture);
}
