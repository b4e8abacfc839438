/** The socket to the server. It connects again by itself, and sends again whatever was not acknowledged. */

/** @import { Gone, Notice, Welcome } from "wartable/common/protocol.js" */
/** @import { Receipt, Request, Situation, Update } from "wartable/play/types.js" */

/** @typedef {"open" | "lost" | "gone"} Health */

/** @type {Gone} */
const GONE = 4404;
const FIRST_RETRY_MS = 250;
const SLOWEST_RETRY_MS = 4000;

export class Link {
  #address;
  #onNews;
  #onHealth;
  #socket;
  #tickets = 0;
  #retry = FIRST_RETRY_MS;
  /** @type {Map<number, { text: string, settle: (receipt: Receipt) => void }>} */
  #unacknowledged = new Map();

  /**
   * @param {string} path
   * @param {(news: Welcome | Situation | Notice) => void} onNews
   * @param {(health: Health) => void} onHealth
   */
  constructor(path, onNews, onHealth) {
    this.#address = `${location.origin.replace(/^http/, "ws")}${path}`;
    this.#onNews = onNews;
    this.#onHealth = onHealth;
    this.#socket = this.#connect();
  }

  /**
   * A request that arrives twice is refused the second time, for its revision has passed.
   * @type {(request: Request, revision: number) => Promise<Receipt>}
   */
  send(request, revision) {
    const ticket = ++this.#tickets;
    const text = JSON.stringify({ ...request, ticket, revision });
    if (this.#socket.readyState === WebSocket.OPEN) this.#socket.send(text);
    return new Promise((settle) => this.#unacknowledged.set(ticket, { text, settle }));
  }

  #connect() {
    const socket = new WebSocket(this.#address);
    socket.addEventListener("open", () => {
      for (const { text } of this.#unacknowledged.values()) socket.send(text);
    });
    socket.addEventListener("message", ({ data }) => this.#receive(JSON.parse(data)));
    socket.addEventListener("close", ({ code }) => {
      this.#onHealth(code === GONE ? "gone" : "lost");
      if (code === GONE) return;
      setTimeout(() => (this.#socket = this.#connect()), this.#retry);
      this.#retry = Math.min(2 * this.#retry, SLOWEST_RETRY_MS);
    });
    return socket;
  }

  /** @param {Update} update */
  #receive(update) {
    if (update.update === "Situation") {
      this.#retry = FIRST_RETRY_MS;
      this.#onHealth("open");
    }
    if (!("ticket" in update)) return this.#onNews(update);
    if (update.update === "Refused" && update.ticket === null) this.#onNews({ update: "Notice", text: update.reason });
    this.#unacknowledged.get(update.ticket ?? 0)?.settle(update);
    this.#unacknowledged.delete(update.ticket ?? 0);
  }
}
