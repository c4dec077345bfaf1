// The user's talk lives in this browser's storage. Here it is added to, undone and presented.
import { Address } from "./address.js";
import { Presenter } from "./presenter.js";
import { Session } from "./session.js";

const STORED = "normball-talk";
const stored = () => localStorage.getItem(STORED) ?? "";
const withTalk = (link, own) => `${new URLSearchParams({ ...Object.fromEntries(new URLSearchParams(link)), own })}`;
// Earlier states of the talks page, to undo to.
const history = [];

// The talks page's link holds the whole talk. That part goes to storage, and the rest to the bar.
export class TalkAddress extends Address {
  read() {
    this.link = withTalk(super.read() || (stored() ? "talk=yours" : ""), stored());
    return this.link;
  }

  write(link) {
    const [settings, before] = [link, this.link].map((each) => new URLSearchParams(each));
    if (settings.get("own") !== before.get("own")) {
      if (link !== this.undoing) history.push(this.link);
      localStorage.setItem(STORED, settings.get("own"));
    }
    Object.assign(this, { link, undoing: null });
    settings.delete("own");
    super.write(`${settings}`);
  }
}

export async function addToTalk({ connection, place }, notices) {
  const actions = [{ name: "add", text: `/${place.page}?${place.link}` }];
  const frame = await connection.ask({ page: "talks", link: withTalk("", stored()), actions });
  if (frame.notes.length) return notices.show(frame.notes);
  const settings = new URLSearchParams(frame.link);
  localStorage.setItem(STORED, settings.get("own"));
  notices.flash(`Added as scene ${settings.get("scene")} of your talk.`);
}

export function listenForTalks({ root, session, notices, address, on, signal }) {
  let presenter;
  signal.addEventListener("abort", () => presenter?.close());
  function present(index) {
    const { scenes } = JSON.parse(root.querySelector("[data-talk]")?.dataset.talk ?? "{}");
    if (!scenes?.length || presenter?.open) return;
    presenter = new LivePresenter(scenes, session);
    presenter.enter(Math.min(index, scenes.length - 1));
    presenter.root.append(notices.area);
    presenter.onclose = () => root.append(notices.area);
  }

  on(root, "click", async ({ target: { dataset } }) => {
    if (dataset.present !== undefined) {
      await session.settled();
      present(+dataset.present);
      presenter.fill();
    } else if (dataset.undo !== undefined) {
      await session.settled();
      if (!history.length) return notices.flash("There is nothing to undo.");
      session.visit({ link: (address.undoing = history.pop()) });
    }
  });
  // Another tab has added a scene.
  on(window, "storage", ({ key }) => {
    if (key === STORED) session.visit({ link: withTalk(session.link, stored()) });
  });
  // A reload in mid-talk comes back on the same scene.
  const resumed = Presenter.sceneInAddress();
  if (resumed !== null) root.addEventListener("frame", () => present(resumed), { once: true });
}

class LivePresenter extends Presenter {
  constructor(scenes, { connection, theme }) {
    const session = new Session(connection, {}, (frame, { stage }) => {
      if (frame.tree) this.draw(frame.tree, stage.index);
      if (this.tree.waiting) session.poll();
    });
    super(scenes, theme, session);
    this.session = Object.assign(session, { theme });
    this.warm();
  }

  show({ index, hidden, at }) {
    const scene = this.scenes[index];
    this.session.move(at > 0 && at < 1 ? scene.sweep.to.split("=")[0] : "");
    this.session.visit(placeOf(scene, index, hidden), { name: "sweep", at });
  }

  // Has the server compute every slow scene now, so that none keeps the audience waiting.
  async warm() {
    const { connection, theme } = this.session;
    for (const scene of this.scenes) {
      for (let waiting = true; waiting && this.open; ) {
        await new Promise((resolve) => setTimeout(resolve, 150));
        const { tree } = await connection.ask({ ...placeOf(scene, 0, false), theme });
        waiting = JSON.stringify(tree ?? "").includes('"tag":"progress"');
      }
    }
  }

  close() {
    super.close();
    this.session.stop();
  }
}

function placeOf(scene, index, hidden) {
  const { pathname, search } = new URL(scene.link, "http://host");
  const page = pathname.split("/").pop();
  return { page, link: search.slice(1), stage: { scene: { ...scene, notes: "" }, index, hidden } };
}
