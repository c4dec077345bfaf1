// The user's talk lives in this browser's storage. Here it is added to, undone and presented.
import { Address } from "./address.js";
import { Presenter } from "./presenter.js";
import { Session } from "./session.js";

const STORED = "normball-talk";
const TYPED = ["title", "caption", "notes", "name"];
const stored = () => localStorage.getItem(STORED) ?? "";
const withTalk = (link, own) => `${new URLSearchParams({ ...Object.fromEntries(new URLSearchParams(link)), own })}`;
// Earlier states of the talks page, to undo to.
const earlier = [];

// The talks page's link holds the whole talk. That part goes to storage, and the rest to the bar.
export class TalkAddress extends Address {
  read() {
    this.link = withTalk(super.read() || (stored() ? "talk=yours" : ""), stored());
    return this.link;
  }

  // Only this tab's own edits are stored: it may just be following another tab's.
  write(link, actions) {
    const settings = new URLSearchParams(link);
    const edit = actions.at(-1)?.name;
    if (edit && settings.get("own") !== new URLSearchParams(this.link).get("own")) {
      // A run of typing in one field is undone as one.
      if (edit !== this.edit || !TYPED.includes(edit)) earlier.push(this.link);
      localStorage.setItem(STORED, settings.get("own"));
    }
    Object.assign(this, { link, edit: edit ?? this.edit });
    settings.delete("own");
    super.write(`${settings}`);
  }
}

export async function addToTalk({ connection, place }, notices) {
  const actions = [{ name: "add", text: `/${place.page}?${place.link}` }];
  const frame = await connection.ask({ page: "talks", link: withTalk("", stored()), actions });
  if (frame.notes.length) return notices.show(frame.notes);
  const settings = new URLSearchParams(frame.link);
  earlier.push(withTalk("talk=yours", stored()));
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
      if (!earlier.length) return notices.flash("There is nothing to undo.");
      const link = earlier.pop();
      localStorage.setItem(STORED, new URLSearchParams(link).get("own"));
      Object.assign(address, { link, edit: null });
      session.visit({ link });
    }
  });
  // Words are kept as they are typed, so that a reload loses none.
  on(root, "input", ({ target: { dataset, value } }) => {
    if (TYPED.includes(dataset.name)) session.act({ name: dataset.name, text: value });
  });
  // Another tab has changed the talk.
  on(window, "storage", ({ key, oldValue }) => {
    if (key !== STORED) return;
    earlier.push(withTalk(session.link, oldValue ?? ""));
    session.visit({ link: withTalk(session.link, stored()) });
  });
  // A reload in mid-talk comes back on the same scene.
  const resumed = Presenter.sceneInAddress();
  if (resumed !== null) root.addEventListener("frame", () => present(resumed), { once: true });
}

class LivePresenter extends Presenter {
  constructor(scenes, { connection, theme }) {
    const session = new Session(connection, {}, (frame, { stage }) => {
      if (!this.open) return;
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
        waiting = isWaiting(tree);
      }
    }
  }

  close() {
    super.close();
    this.session.stop();
  }
}

const isWaiting = (block) => block?.tag === "progress" || block?.kids?.some(isWaiting);

function placeOf(scene, index, hidden) {
  const { pathname, search } = new URL(scene.link, "http://host");
  const page = pathname.split("/").pop();
  return { page, link: search.slice(1), stage: { scene: { ...scene, notes: "" }, index, hidden } };
}
