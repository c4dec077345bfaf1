// Carries requests one at a time: by websocket, or through Streamlit while that is not open.
// Its state is "live", "relayed" (answers arrive, more slowly) or "lost".
import { tr } from "./text/text.js";
import { serverUploads } from "./server/uploads.js";
import { accept, encode } from "./core/wire.js";

const FIRST_WAIT = 1500;
const SILENCE = 8000;

export class Connection extends EventTarget {
  relay = () => {};
  waiting = [];
  // Streamlit repeats its last reply on a rerun, so ids must differ between page loads.
  id = Date.now();

  constructor(base) {
    super();
    this.uploads = serverUploads(base);
    this.address = new URL("_live/frames", base).href.replace(/^http/, "ws");
    this.pause = 250;
    this.open();
    setTimeout(() => this.state || this.fail(), FIRST_WAIT);
  }

  // Resolves to the frame, however long the connection is lost for.
  ask(request) {
    return new Promise((resolve) => {
      if (this.waiting.push({ request, resolve }) === 1) this.transmit();
    });
  }

  open() {
    const socket = (this.socket = new WebSocket(this.address));
    socket.onopen = () => {
      this.pause = 250;
      this.enter("live");
      this.transmit();
    };
    socket.onmessage = ({ data }) => this.receive(data, "live");
    socket.onclose = ({ code }) => {
      // Sending it again would only close the next socket too.
      if (code === 1009) this.receive(JSON.stringify({ refused: tr("That is too large for the server.") }), "live");
      this.reopen();
    };
  }

  reopen() {
    Object.assign(this.socket, { onopen: null, onmessage: null, onclose: null }).close();
    if (this.state !== "lost" && this.state !== "relayed") this.fail();
    this.pause = Math.min(2 * this.pause, this.state === "lost" ? 2000 : 10000);
    setTimeout(() => this.open(), this.pause);
  }

  fail() {
    this.enter("lost");
    // With nothing to ask, ask anyway: an answer shows that the relay works.
    if (this.waiting.length) this.transmit();
    else this.ask({ page: "", link: "" });
  }

  enter(state) {
    if (state === this.state) return;
    this.state = state;
    this.dispatchEvent(new Event("state"));
  }

  transmit() {
    clearTimeout(this.watchdog);
    if (!this.waiting.length || !this.state || this.resending) return;
    const [{ request }] = this.waiting;
    if (this.uploads.lacks(request)) return this.resend([]);
    const text = encode(request, { upload: this.uploads.tokens(request), id: ++this.id });
    const live = this.state === "live";
    if (live) this.socket.send(text);
    else this.relay(text);
    this.watchdog = setTimeout(() => (live ? this.reopen() : this.fail()), SILENCE);
  }

  // The server has forgotten some files. The request is asked again once it has them.
  async resend(lost) {
    clearTimeout(this.watchdog);
    this.resending = true;
    await this.uploads.provide(this.waiting[0].request, lost);
    this.resending = false;
    this.transmit();
  }

  receive(text, route) {
    if (route === "relayed" && text === this.repeated) return;
    if (route === "relayed") this.repeated = text;
    const reply = JSON.parse(text);
    if (!this.waiting.length || this.resending || (reply.id !== this.id && !reply.refused)) return;
    if (this.state !== "live") this.enter(route);
    if (reply.lost?.length) return this.resend(reply.lost);
    const { request, resolve } = this.waiting.shift();
    resolve(accept(reply, request));
    this.transmit();
  }
}
