// Notes on bad input, which stay until the next action, and the state of the connection.
import { tr } from "./text/text.js";

const CONNECTION = {
  starting: () => tr("Starting Python in your browser… The pictures will move in a moment."),
  failed: () => tr("Python could not start in this browser, so the pictures cannot move. It needs WebAssembly, and the network on a first visit."),
  lost: () => tr("The connection is lost. Reconnecting… Your view is kept."),
  relayed: () => tr("No live connection: dragging is slower."),
};

export class Notices {
  constructor(root) {
    this.root = root;
    const area = (this.area = root.appendChild(document.createElement("div")));
    area.className = "notices";
    area.innerHTML =
      '<p role="status" data-testid="connection"></p><div role="alert" data-testid="notes"></div>';
    [this.status, this.notes] = area.children;
    this.notes.onclick = ({ target }) => target.matches("textarea") || this.clear();
  }

  show(notes) {
    if (!notes?.length) return;
    const shown = notes.slice(0, 8).map((text) => {
      return Object.assign(document.createElement("p"), { textContent: text });
    });
    this.notes.replaceChildren(...shown);
  }

  // A note, and under it some text that is selected, ready to be copied.
  offer(note, value) {
    this.show([note]);
    const box = Object.assign(document.createElement("textarea"), { value, readOnly: true, ariaLabel: note });
    this.notes.firstChild.append(box);
    box.focus();
    box.select();
  }

  flash(text) {
    this.show([text]);
    const shown = this.notes.firstChild;
    setTimeout(() => shown.remove(), 2500);
  }

  clear() {
    this.notes.replaceChildren();
  }

  connection(state) {
    this.root.dataset.connection = state;
    this.status.textContent = CONNECTION[state]?.() ?? "";
  }
}
