// The page's one socket for events. An event only says what to read again.

import { currentPlayer } from "./player.js";
import { Socket } from "./socket.js";

/** @typedef {{type: "sync" | "challenge" | "table" | "turn" | "chat" | "lobby" | "inbox" | "tournament", table?: string}} SiteEvent */

/** @type {Set<(event: SiteEvent) => void>} */
const listeners = new Set();
/** @type {Set<string>} */
const topics = new Set();
/** @type {Socket | undefined} */
let socket;

function open() {
  socket ??= new Socket(
    "/api/events",
    (event) => listeners.forEach((listener) => listener(event)),
    (connected, final) => {
      if (connected) topics.forEach((follow) => socket?.send({ follow }));
      // Signed out or banned: whatever was read as that player is out of date.
      else if (final) listeners.forEach((listener) => listener({ type: "sync" }));
    },
  );
}

/** @param {(event: SiteEvent) => void} listener @returns {() => void} how to stop */
export function onEvent(listener) {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/**
 * The first event of a topic comes at once.
 * @param {string} topic `inbox`, `lobby`, `chat:TABLE` or `tournament:ID`
 */
export function follow(topic) {
  topics.add(topic);
  open();
  socket?.send({ follow: topic });
}

/** The visitor as a player; null for a newcomer, and while the site is out of reach. */
export const me = () => currentPlayer().catch(() => null);

/**
 * Make a function that reads something again: never twice at once, and once more if it was asked
 * meanwhile. A failure needs no word, since the socket says `sync` when the site is back.
 * @param {() => Promise<unknown>} read @param {number} [rest] milliseconds between two reads
 */
export function refresher(read, rest = 0) {
  let asked = 0;
  return async () => {
    if (asked++) return;
    while (asked) {
      asked = 1;
      await read().catch((error) => "status" in error || reportError(error));
      await new Promise((resolve) => setTimeout(resolve, rest));
      asked--;
    }
  };
}

document.addEventListener("tablee-player", () => socket?.reconnect());
