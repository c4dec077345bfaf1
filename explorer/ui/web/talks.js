// The user's talk lives in this browser's storage. Here it is added to, undone and presented.
import { Presenter } from "./presenter.js";
import { Session } from "./session.js";
import { dropForm, guardForm } from "./talk/form.js";
import { Speaker } from "./talk/speaker.js";
import { STORED, edits, followed, sameTalk, store, stored, talkIn, withSettings } from "./talk/stored.js";
import { tr } from "./text/text.js";

const TYPED = ["title", "caption", "notes", "name"];
const withTalk = (link, own) => withSettings(link, { own });

// The talks page's link holds the whole talk. That part goes to storage, and the rest to the bar.
export class TalkAddress {
  constructor(bar, notices) {
    Object.assign(this, { bar, notices });
  }

  read() {
    this.link = withTalk(this.bar.read() || (stored() ? "talk=yours" : ""), stored());
    return this.link;
  }

  // Only this tab's own edits are stored: it may just be following another tab's.
  write(link, actions, _dragging, before = this.link) {
    const settings = new URLSearchParams(link);
    const edit = actions.at(-1)?.name;
    if (edit && !sameTalk(link, before)) {
      // A run of typing in one field is undone as one.
      edits.push(before, talkIn(link), edit === this.edit && TYPED.includes(edit));
      if (edit === "new") {
        this.notices.show([tr("This is a new talk. Undo brings back the last one, until you close this tab.")]);
      }
      store(talkIn(before), talkIn(link), this.notices);
    }
    Object.assign(this, { link, edit: edit ?? this.edit });
    settings.delete("own");
    this.bar.write(`${settings}`);
  }

  stop() {
    this.bar.stop();
  }
}

// A scene's link says which file it shows, and the browser keeps the file itself.
const keepFiles = ({ uploads }) => uploads?.keepFor(stored());

// Resolves to a note that says where it went, unless there was something else to say.
export async function addToTalk({ connection, place }, notices) {
  const actions = [{ name: "add", text: `/${place.page}?${place.link}` }];
  const before = withTalk("talk=yours", stored());
  const frame = await connection.ask({ page: "talks", link: before, actions });
  if (frame.notes.length) return notices.show(frame.notes);
  edits.push(before, talkIn(frame.link));
  const kept = store(talkIn(before), talkIn(frame.link), notices);
  await keepFiles(connection);
  if (kept) return tr("Added as scene {number} of your talk.", { number: new URLSearchParams(frame.link).get("scene") });
}

export function listenForTalks({ root, session, notices, address, on, signal }) {
  let presenter, talk;
  guardForm({ root, session, on });
  signal.addEventListener("abort", () => presenter?.close());
  function present(index) {
    const { scenes } = JSON.parse(root.querySelector("[data-talk]")?.dataset.talk ?? "{}");
    if (!scenes?.length || presenter?.open) return;
    for (const notes of root.querySelectorAll(".speaker-notes")) notes.open = false;
    presenter = new LivePresenter(scenes, session);
    presenter.enter(Math.min(index, scenes.length - 1));
    presenter.root.append(notices.area);
    presenter.onnote = (note) => notices.flash(note);
    presenter.onclose = () => {
      root.append(notices.area);
      session.act({ name: "scene", text: `${presenter.state.index + 1}` });
    };
  }

  on(root, "frame", async () => {
    if (talk === stored() || TYPED.includes(address.edit)) return;
    talk = stored();
    await keepFiles(session.connection);
  });
  // The second click of a double click would delete the next scene, or copy the tour again.
  const twice = "[data-name=delete], [data-name=copy], [data-name=new], [data-name=words]";
  on(root, "click", (event) => event.detail > 1 && event.target.matches(twice) && event.stopImmediatePropagation(), true);
  on(root, "click", async ({ target: { dataset } }) => {
    if (dataset.present !== undefined) {
      await session.settled();
      present(+dataset.present);
      presenter.fill();
    } else if (dataset.undo !== undefined) {
      await session.settled();
      const link = edits.undo(notices);
      if (!link) return notices.flash(tr("There is nothing to undo."));
      Object.assign(address, { link, edit: null });
      session.visit({ link });
    }
  });
  // Words are kept as they are typed, so that a reload loses none.
  on(root, "input", ({ target: { dataset, value } }) => {
    if (TYPED.includes(dataset.name)) session.act({ name: dataset.name, text: value });
  });
  // Another tab has changed the talk.
  on(window, "storage", async ({ key }) => {
    if (key !== STORED) return;
    // What is being typed here reaches its own scene first.
    await session.settled();
    const { link, gone } = followed(session.link);
    if (gone) {
      dropForm(root);
      notices.show([tr("This scene has been deleted in another tab. Undo there brings it back.")]);
    }
    session.visit({ link });
  });
  // A reload in mid-talk comes back on the same scene.
  const resumed = Presenter.sceneInAddress();
  if (resumed !== null) root.addEventListener("frame", () => present(resumed), { once: true });
}

class LivePresenter extends Presenter {
  epoch = 0;

  constructor(scenes, { connection, theme, place }) {
    const session = new Session(connection, {}, (frame, { stage }) => {
      if (!this.open || stage.epoch !== this.epoch) return;
      if (frame.tree) this.draw(frame.tree, (this.seen = stage).index);
      if (this.tree.waiting) session.poll();
      this.speaker?.show(stage.index);
    });
    super(scenes, theme, session);
    this.session = Object.assign(session, { theme });
    this.talk = place;
    this.root.classList.add("with-notes");
    connection.addEventListener("state", () => this.cutOff && this.takeBack(), { signal: this.closed.signal });
    connection.addEventListener("state", () => this.warn(), { signal: this.closed.signal });
    addEventListener("pagehide", () => this.speaker?.close(), { signal: this.closed.signal });
    this.warm();
  }

  get cutOff() {
    return this.session.connection.state === "lost";
  }

  get behind() {
    return this.session.busy || this.session.stale || this.tree.waiting;
  }

  // Takes back the presses that the audience has not seen answered.
  takeBack() {
    this.halt();
    const { seen, state } = this;
    if (!seen || ["index", "hidden", "at"].every((key) => seen[key] === state[key])) return;
    // What was asked for before now is not drawn when its answer comes.
    this.epoch++;
    this.enter(seen.index, { hidden: seen.hidden, at: seen.at });
  }

  show({ index, hidden, at }) {
    const scene = this.scenes[index];
    const place = placeOf(scene, index, hidden);
    Object.assign(place.stage, { at, epoch: this.epoch });
    this.session.move(at > 0 && at < 1 ? scene.sweep.to.split("=")[0] : "");
    this.session.visit(place, { name: "sweep", at });
  }

  blank() {
    super.blank();
    this.warn();
  }

  warn() {
    this.speaker?.warn({ blank: this.root.classList.contains("blank"), lost: this.cutOff });
  }

  notes() {
    this.speaker?.close();
    const popup = window.open("", "", "width=1000,height=620");
    if (!popup) return this.onnote(tr("The browser blocked the speaker’s window. Allow pop-ups for this page."));
    const preview = (index) => this.finished(index, Boolean(this.scenes[index].hide_answer));
    this.speaker = new Speaker(popup, this.scenes, this.session.theme, preview);
    this.speaker.show(this.state.index);
    this.warn();
    popup.addEventListener("keydown", this.onkey, true);
    this.session.connection.ask({ ...this.talk, download: "notes" }).then(({ file }) => file && this.speaker.useNotes(file.text));
  }

  // A scene's tree, once its slow work is done.
  async finished(index, hidden) {
    const { connection, theme } = this.session;
    while (this.open) {
      await new Promise((resolve) => setTimeout(resolve, 150));
      const { tree } = await connection.ask({ ...placeOf(this.scenes[index], index, hidden), theme });
      if (!isWaiting(tree)) return tree;
    }
  }

  // Has the server compute every slow scene now, so that none keeps the audience waiting.
  async warm() {
    for (const index of this.scenes.keys()) await this.finished(index, false);
  }

  close() {
    super.close();
    this.speaker?.close();
    this.session.stop();
  }
}

export const isWaiting = (block) => block?.tag === "progress" || block?.kids?.some(isWaiting);

export function placeOf(scene, index, hidden) {
  const { pathname, search } = new URL(scene.link ?? "", "http://host");
  const page = pathname.split("/").pop();
  return { page, link: search.slice(1), stage: { scene: { ...scene, notes: "" }, index, hidden } };
}
