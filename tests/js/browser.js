// As much of a browser as the pure modules need, and `site(path)` to import one.

import { register } from "node:module";

register("./hooks.js", import.meta.url);

export const sockets = [];
export const stored = new Map();

class FakeSocket {
  static OPEN = 1;
  readyState = 0;
  sent = [];

  constructor() {
    sockets.push(this);
  }
  send(text) {
    this.sent.push(JSON.parse(text));
  }
  close() {
    this.readyState = 3;
  }
  /** The server's side. */
  say(message) {
    if (this.readyState === 0) {
      this.readyState = FakeSocket.OPEN;
      this.onopen();
    }
    this.onmessage({ data: JSON.stringify(message) });
  }
}

const ignore = () => {};
Object.assign(globalThis, {
  WebSocket: FakeSocket,
  addEventListener: ignore,
  dispatchEvent: ignore,
  location: { origin: "http://tablee.test" },
  document: { documentElement: { lang: "en" }, addEventListener: ignore },
});
Object.defineProperty(globalThis, "localStorage", {
  value: { getItem: (key) => stored.get(key), setItem: (key, value) => stored.set(key, value) },
});

export const site = (path) => import(`../../src/tablee/web/pages/static/js/${path}`);
