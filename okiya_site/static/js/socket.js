// The page's one socket, with pings and reconnection.
//
// htmx's own extension sends no pings, gives up after a clean close, and resends old clicks.
// Each message is dispatched as an event named for its type, beside "up" and "down".

const SIGNED_OUT = 4401;
const NOT_FOUND = 4404;
const OPEN = 1; // not WebSocket.OPEN, since a locked-down browser may have no WebSocket
const PATIENCE = 4000;
const PING_WHILE_PAUSED = 1000; // the clocks will start again without a word

class PageSocket extends EventTarget {
  pingEvery = 25000;
  retryWithin = 25000;
  #socket = null;
  #failures = 0;
  #pingedAt = null;
  #nextTimer;
  #silenceTimer;

  constructor(path) {
    super();
    if (!path) return;
    this.url = new URL(location.origin.replace("http", "ws") + path);
    this.url.searchParams.set("language", document.documentElement.lang);
    addEventListener("pagehide", () => this.#close());
    addEventListener("pageshow", () => this.#check());
    addEventListener("online", () => this.#check());
    addEventListener("offline", () => this.#lost());
    document.addEventListener("visibilitychange", () => document.hidden || this.#check());
  }

  get isOpen() {
    return this.#socket?.readyState === OPEN;
  }

  on(type, listener) {
    this.addEventListener(type, ({ detail }) => listener(detail));
  }

  emit(message) {
    this.dispatchEvent(new CustomEvent(message.type, { detail: message }));
  }

  send(message) {
    this.#socket.send(JSON.stringify(message));
    this.#expectAnswer();
  }

  // For what the server does not answer.
  tell(message) {
    if (this.isOpen) this.#socket.send(JSON.stringify(message));
  }

  // For a page that has missed a message: a new socket starts from the beginning.
  reconnect() {
    this.#lost();
  }

  #check() {
    if (!this.#socket) this.#connect();
    else if (this.isOpen) this.#ping();
  }

  #connect() {
    this.#close();
    try {
      this.#socket = new WebSocket(this.url);
    } catch {
      return this.#lost();
    }
    this.#expectAnswer();
    this.#socket.onopen = () => {
      this.#heard();
      this.emit({ type: "up" });
      this.#ping();
    };
    this.#socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    this.#socket.onclose = ({ code }) => {
      if (code === SIGNED_OUT) this.emit({ type: "signed-out" });
      if (code === NOT_FOUND) this.#close();
      else this.#lost();
    };
  }

  #receive(message) {
    this.#heard();
    if (message.type === "pong") {
      message.sentAt = this.#pingedAt;
      this.#pingedAt = null;
      this.#failures = 0;
      const wait = message.pausedSince ? PING_WHILE_PAUSED : this.pingEvery;
      this.#nextTimer = setTimeout(() => this.#ping(), wait);
    } else if (this.#pingedAt) {
      this.#expectAnswer();
    } else if (message.type === "failed") {
      this.#ping(); // to learn whether play is paused
    }
    this.emit(message);
  }

  #ping() {
    if (this.#pingedAt) return;
    clearTimeout(this.#nextTimer);
    this.#pingedAt = Date.now();
    this.send({ type: "ping" });
  }

  #expectAnswer() {
    this.#silenceTimer ??= setTimeout(() => this.#lost(), PATIENCE);
  }

  #heard() {
    clearTimeout(this.#silenceTimer);
    this.#silenceTimer = null;
  }

  #lost() {
    this.#close();
    // The jitter keeps a restarted server from meeting everyone at once.
    const jitter = 0.75 + Math.random() / 2;
    const wait = Math.min(250 * 2 ** this.#failures++, this.retryWithin) * jitter;
    this.#nextTimer = setTimeout(() => this.#connect(), wait);
    this.emit({ type: "down" });
  }

  #close() {
    this.#heard();
    clearTimeout(this.#nextTimer);
    this.#pingedAt = null;
    if (!this.#socket) return;
    this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
  }
}

export const socket = new PageSocket(document.body.dataset.socket);
