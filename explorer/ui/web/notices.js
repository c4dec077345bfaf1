// Notes on bad input, which stay until the next action, and the state of the connection.
import { showStatus } from "./start/status.js";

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

  connection(connection) {
    this.root.dataset.connection = connection.state;
    showStatus(this.status, connection);
  }
}
