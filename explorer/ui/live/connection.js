// Carries one request at a time: by websocket, or through Streamlit while that is not open.
// Its state is "live", "relayed" (answers arrive, more slowly) or "lost".
const FIRST_WAIT = 1500;
const SILENCE = 8000;

export class Connection {
  onstate = () => {};
  relay = () => {};
  // Streamlit repeats its last reply on a rerun, so ids must differ between page loads.
  id = Date.now();

  constructor(address) {
    this.address = address.href.replace(/^http/, "ws");
    this.pause = 250;
    this.open();
    setTimeout(() => this.state || this.fail(), FIRST_WAIT);
  }

  open() {
    const socket = (this.socket = new WebSocket(this.address));
    socket.onopen = () => {
      this.pause = 250;
      this.enter("live");
      this.transmit();
    };
    socket.onmessage = ({ data }) => this.receive(data, "live");
    socket.onclose = () => this.reopen();
  }

  reopen() {
    Object.assign(this.socket, { onopen: null, onmessage: null, onclose: null }).close();
    if (this.state !== "lost" && this.state !== "relayed") this.fail();
    this.pause = Math.min(2 * this.pause, this.state === "lost" ? 2000 : 10000);
    setTimeout(() => this.open(), this.pause);
  }

  fail() {
    this.enter("lost");
    // With nothing to ask, repeat the last question: an answer shows that the relay works.
    if (this.waiting) this.transmit();
    else if (this.last) this.send(this.last, () => {});
  }

  enter(state) {
    if (state !== this.state) this.onstate((this.state = state));
  }

  send(request, onreply) {
    this.last = request;
    this.waiting = { request, onreply };
    this.transmit();
  }

  transmit() {
    clearTimeout(this.watchdog);
    if (!this.waiting || !this.state) return;
    const text = JSON.stringify({ ...this.waiting.request, id: ++this.id });
    const live = this.state === "live";
    if (live) this.socket.send(text);
    else this.relay(text);
    this.watchdog = setTimeout(() => (live ? this.reopen() : this.fail()), SILENCE);
  }

  receive(text, route) {
    const reply = JSON.parse(text);
    if (!this.waiting || (reply.id !== this.id && !reply.refused)) return;
    clearTimeout(this.watchdog);
    const { onreply } = this.waiting;
    this.waiting = null;
    if (this.state !== "live") this.enter(route);
    onreply(reply);
  }
}
