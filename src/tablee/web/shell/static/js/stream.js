// The page's one socket for events. Most events only say what to read again.

import { currentPlayer } from "./player.js";
import { Socket } from "./socket.js";

/** @typedef {{type: "sync" | "challenge" | "table" | "turn" | "chat" | "line" | "lobby" | "friends" | "inbox" | "tournament", table?: string, online?: number, line?: {number: number, player: import("./player.js").Player, text: string}, opening?: boolean}} SiteEvent */

const FIRST_RETRY = 2000;
const LONGEST_RETRY = 60_000;

/** @type {Set<(event: SiteEvent) => void>} */
const listeners = new Set();
/** @type {Set<string>} */
const topics = new Set();
/** @type {Socket | undefined} */
let socket;
let opening = false;

/**
 * A connection's first `sync` is marked `opening`. A listener that follows a topic can ignore it,
 * since that topic's own first event comes next.
 * @param {SiteEvent} event
 */
function tell(event) {
  const told = { ...event, opening };
  opening = false;
  listeners.forEach((listener) => listener(told));
}

function open() {
  socket ??= new Socket("/api/events", tell, (connected, final) => {
    opening = connected;
    if (connected) topics.forEach((follow) => socket?.send({ follow }));
    // Signed out or banned: whatever was read as that player is out of date.
    else if (final) tell({ type: "sync" });
    else document.dispatchEvent(new Event("tablee-stream-lost"));
  });
}

/** @param {(event: SiteEvent) => void} listener @returns {() => void} how to stop */
export function onEvent(listener) {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/**
 * The first event of a topic comes at once.
 * @param {string} topic `inbox`, `lobby`, `friends`, `lines:TABLE` or `tournament:ID`
 */
export function follow(topic) {
  topics.add(topic);
  open();
  socket?.send({ follow: topic });
}

/** The visitor as a player; null for a newcomer, and while the site is out of reach. */
export const me = () => currentPlayer().catch(() => null);

/**
 * Wrap a reload so that calls are coalesced: one runs at a time, and one more if it was called
 * meanwhile. A failure is retried with backoff, unless the refusal is permanent.
 * @param {() => Promise<unknown>} read @param {number} [rest] milliseconds between two reads
 */
export function refresher(read, rest = 0) {
  let [asked, failures, retry] = [0, 0, 0];
  /** @param {Error & {status?: number}} error */
  const failed = (error) => {
    if (error.status === undefined) reportError(error);
    else if (error.status === 0 || error.status === 429 || error.status >= 500)
      retry = setTimeout(refresh, Math.min(FIRST_RETRY * 2 ** failures++, LONGEST_RETRY));
  };
  const refresh = async () => {
    if (asked++) return;
    while (asked) {
      asked = 1;
      clearTimeout(retry);
      await read().then(() => (failures = 0), failed);
      await new Promise((resolve) => setTimeout(resolve, rest));
      asked--;
    }
  };
  return refresh;
}

document.addEventListener("tablee-player", () => socket?.reconnect());
