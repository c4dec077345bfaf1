// Notes on bad input, which stay until the next action, and the state of the connection.
const CONNECTION = {
  lost: "The connection is lost. Reconnecting… Your view is kept.",
  relayed: "No live connection: dragging is slower.",
};

export class Notices {
  constructor(root) {
    this.root = root;
    const area = (this.area = root.appendChild(document.createElement("div")));
    area.className = "notices";
    area.innerHTML =
      '<p role="status" data-testid="connection"></p><div role="alert" data-testid="notes"></div>';
    [this.status, this.notes] = area.children;
    this.notes.onclick = () => this.clear();
  }

  show(notes) {
    if (!notes?.length) return;
    const shown = notes.slice(0, 8).map((text) => {
      return Object.assign(document.createElement("p"), { textContent: text });
    });
    this.notes.replaceChildren(...shown);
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
    this.status.textContent = CONNECTION[state] ?? "";
  }
}
