// Puts one view together: its frames and its controls. Its host gives the connection and the
// address, whose types are in protocol.js.
import { listen } from "./controls.js";
import { passKeysOn } from "./embed/keys.js";
import { listenForFiles } from "./files.js";
import { keepChoices } from "./navigation/choices.js";
import { Notices } from "./notices.js";
import { CourseAddress, guardNext } from "./course/address.js";
import { keepHomework } from "./course/homework.js";
import { keepProgress } from "./course/progress.js";
import { helpTeacher } from "./course/teacher.js";
import { Session, slides } from "./session.js";
import { offerSharing } from "./share.js";
import { previewer } from "./start/preview.js";
import { inBrowser } from "./core/storage.js";
import { TalkAddress, listenForTalks } from "./talks.js";
import { LANGUAGE_CHANGED, language, tr } from "./text/text.js";
import { switchFigures } from "./touch/figure-switch.js";
import { steerSliders } from "./touch/gestures.js";
import { keepInSight } from "./touch/in-sight.js";
import { Tree } from "./tree.js";

export function start(parent, { page, connection, address }) {
  const root = parent.appendChild(document.createElement("div"));
  Object.assign(root, { className: "nb", lang: language() });
  const notices = new Notices(root);
  const bar = address;
  if (page === "talks") address = new TalkAddress(address, notices);
  if (page === "learn") address = new CourseAddress(address, root);
  const session = new Session(connection, { page, link: address.read() }, (frame, place, actions) => {
    const dragging = Boolean(session.moving) && actions.some(slides) && !root.matches(".playing");
    address.write(frame.link, actions, dragging, place.link);
    if (session.stopped) return;
    if (frame.tree) tree.show(frame.tree);
    if (tree.waiting) session.poll();
    notices.show(frame.notes);
    root.dispatchEvent(new CustomEvent("frame", { detail: { frame, actions } }));
    // Lay out now, or the next pointer move would wait for it, and its request would leave late.
    if (session.moving) root.getBoundingClientRect();
  });
  const tree = new Tree(root, session);
  const stopped = new AbortController();
  const on = (target, type, handler, capture = false) =>
    target.addEventListener(type, handler, { signal: stopped.signal, capture });
  const parts = { root, session, notices, address, on, signal: stopped.signal };
  const preview = previewer(parts, tree);
  steerSliders(parts);
  keepInSight(parts);
  switchFigures(parts);
  if (page === "talks") listenForTalks(parts);
  else if (page !== "lessons") offerSharing(parts);
  if (page === "learn") for (const part of [keepProgress, keepHomework, helpTeacher, guardNext]) part(parts);
  if (!["learn", "talks", "lessons", "data"].includes(page)) keepChoices(parts);
  listen(parts);
  listenForFiles(parts);
  passKeysOn(parts);
  // Back, Forward or a link has led to another view of this same page.
  on(window, "popstate", () => {
    if (!bar.moved) return;
    const link = address.read();
    address.write(link, [], false);
    root.dispatchEvent(new Event("arrival"));
    session.visit({ link });
  });
  on(connection, "state", () => notices.connection(connection));
  notices.connection(connection);
  on(window, LANGUAGE_CHANGED, () => {
    root.lang = language();
    notices.clear();
    notices.connection(connection);
    session.refresh();
  });
  if (inBrowser.blocked && !new URLSearchParams(session.link).has("bare")) {
    notices.show([tr("This browser blocks site data, so your talk and files last only until a reload.")]);
  }

  return {
    root,
    session,
    // Takes the theme from the colour of the text round the view, and draws it if that changed.
    restyle() {
      const theme = isDark(root) ? "dark" : "light";
      if (theme === root.dataset.theme) return;
      session.restyle((root.dataset.theme = theme));
      preview();
    },
    stop() {
      stopped.abort();
      address.stop();
      session.stop();
      tree.remove();
      root.remove();
    },
  };
}

function isDark(element) {
  const [red, green, blue] = getComputedStyle(element.parentElement).color.match(/[\d.]+/g) ?? [];
  return +red + +green + +blue > 382;
}
