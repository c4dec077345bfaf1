// Puts one page together: its connection, its frames, its controls and its address.
import { Address } from "./address.js";
import { Connection } from "./connection.js";
import { listen } from "./controls.js";
import { listenForFiles } from "./files.js";
import { Notices } from "./notices.js";
import { loadPlotly } from "./plotly.js";
import { Session } from "./session.js";
import { offerSharing } from "./share.js";
import { TalkAddress, listenForTalks } from "./talks.js";
import { Tree } from "./tree.js";

let connection;

export async function start(parent, page, base) {
  connection ??= new Connection(new URL("_live/frames", base));
  await loadPlotly(new URL("plotly.min.js", import.meta.url));

  const root = parent.appendChild(document.createElement("div"));
  root.className = "nb";
  const notices = new Notices(root);
  const address = new (page === "talks" ? TalkAddress : Address)(page);
  const session = new Session(connection, { page, link: address.read() }, (frame, _, actions) => {
    address.write(frame.link, actions);
    if (session.stopped) return;
    if (frame.tree) tree.show(frame.tree);
    if (tree.waiting) session.poll();
    notices.show(frame.notes);
    root.dispatchEvent(new Event("frame"));
    // Lay out now, or the next pointer move would wait for it, and its request would leave late.
    if (session.moving) root.getBoundingClientRect();
  });
  const tree = new Tree(root, session);
  const stopped = new AbortController();
  const on = (target, type, handler, capture = false) =>
    target.addEventListener(type, handler, { signal: stopped.signal, capture });
  const parts = { root, session, notices, address, base, on, signal: stopped.signal };
  if (page === "talks") listenForTalks(parts);
  else offerSharing(parts);
  listen(parts);
  listenForFiles(parts);
  connection.onstate = (state) => notices.connection(state);
  notices.connection(connection.state);

  return {
    rerun(relay, reply) {
      connection.relay = relay;
      if (reply) connection.receive(reply, "relayed");
      const theme = isDark(root) ? "dark" : "light";
      if (theme !== root.dataset.theme) session.restyle((root.dataset.theme = theme));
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
  const [red, green, blue] = getComputedStyle(element.parentElement).color.match(/[\d.]+/g);
  return +red + +green + +blue > 382;
}
