// The WebSocket client, with reconnection.

import { followUpgrade } from "./page/rescue.js";

const LONGEST_WAIT = 4000;
const LONG_ABSENCE = 10_000;
/** Signed out, banned, no such table: trying again would not help. */
const FINAL_CODES = [4401, 4403, 4404];

/** A WebSocket of JSON messages that comes back by itself. */
export class Socket {
  /** @type {WebSocket | null} */
  #socket = null;
  #attempts = 0;
  #failures = 0;
  #timer = 0;
  #hiddenSince = Infinity;
  #closed = new AbortController();

  /**
   * @param {string} path
   * @param {(message: any) => void} onMessage
   * @param {(connected: boolean, final?: number) => void} [onStatus] `final` is a close code
   */
  constructor(path, onMessage, onStatus = () => {}) {
    this.url = location.origin.replace("http", "ws") + path;
    this.onMessage = onMessage;
    this.onStatus = onStatus;
    const { signal } = this.#closed;
    addEventListener("online", () => this.reconnect(), { signal });
    addEventListener("offline", () => this.#lost(), { signal });
    addEventListener("pageshow", (event) => event.persisted && this.reconnect(), { signal });
    document.addEventListener("visibilitychange", () => this.#visibilityChanged(), { signal });
    this.reconnect();
  }

  /** @param {unknown} message @returns {boolean} whether it was handed to the network */
  send(message) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return false;
    this.#socket.send(JSON.stringify(message));
    return true;
  }

  /** Start afresh, as when the link may be dead or the visitor has become someone else. */
  reconnect() {
    this.#drop();
    const socket = (this.#socket = new WebSocket(this.url));
    const returning = this.#attempts++ > 0;
    socket.onopen = () => {
      // An upgrade restarts the server, so a reconnection is the moment to check for one.
      if (returning) followUpgrade();
      this.onStatus(true);
    };
    socket.onclose = ({ code }) => this.#lost(code);
    socket.onmessage = (event) => {
      const message = JSON.parse(event.data);
      if (!message.error) this.#failures = 0;
      this.onMessage(message);
    };
  }

  close() {
    this.#closed.abort();
    this.#drop();
  }

  #drop() {
    clearTimeout(this.#timer);
    if (!this.#socket) return;
    this.#socket.onopen = this.#socket.onclose = this.#socket.onmessage = null;
    this.#socket.close();
    this.#socket = null;
  }

  /** @param {number} [code] */
  #lost(code = 0) {
    if (FINAL_CODES.includes(code)) {
      this.close();
      return this.onStatus(false, code);
    }
    this.#drop();
    // Jitter, so that clients do not all reconnect together after a restart.
    const wait = Math.min(250 * 2 ** this.#failures++, LONGEST_WAIT) * (0.5 + Math.random() / 2);
    this.#timer = setTimeout(() => this.reconnect(), wait);
    this.onStatus(false);
  }

  // A phone that was locked often holds a socket that looks open and is dead.
  #visibilityChanged() {
    if (document.hidden) this.#hiddenSince = Date.now();
    else if (!this.#socket || Date.now() - this.#hiddenSince > LONG_ABSENCE) this.reconnect();
  }
}
