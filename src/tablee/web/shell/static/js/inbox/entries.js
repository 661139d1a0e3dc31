// The visitor's unfinished tables, kept up to date for whatever on the page shows them.

import { get } from "../api.js";
import { holdsGuests } from "../player.js";
import { follow, me, onEvent, refresher } from "../stream.js";

/** @typedef {import("./server.js").Entry} Entry */
/**
 * @typedef {object} Inbox
 * @property {import("../player.js").Player | null} player
 * @property {Entry[]} entries
 * @property {import("./server.js").Missed[]} [missed]
 * @property {import("./server.js").Missed[]} [stalled]
 * @property {import("./server.js").Missed[]} [unsettled]
 * @property {import("./server.js").Rescheduled[]} [rescheduled]
 * @property {import("./server.js").Seating[]} [seatings]
 * @property {import("./server.js").PlayedDeal[]} [played_deals]
 * @property {import("./server.js").Rename[]} [renames]
 * @property {import("./server.js").SetAside[]} set_aside
 * @property {number} [open_reports]
 * @property {number} readAt
 */

const NEWS = ["sync", "challenge", "table", "turn", "inbox"];

/** The table on this page. The inbox raises no alert for it. */
export const tableHere = location.pathname.match(/^\/t\/(\w+)$/)?.[1];

/** @type {Set<(inbox: Inbox, before: Inbox | null) => void>} */
const listeners = new Set();
/** @type {Inbox | null} */
let latest = null;

/** @param {(inbox: Inbox, before: Inbox | null) => void} listener */
export function onInbox(listener) {
  listeners.add(listener);
  if (latest) listener(latest, null);
}

export const latestEntries = () => latest?.entries ?? [];

export const readInbox = refresher(async () => {
  const [before, inbox] = [latest, { ...(await get("/parts/inbox")), readAt: performance.now() }];
  latest = inbox;
  for (const listener of listeners) listener(inbox, before);
}, 300);

async function listen() {
  if (await me()) follow("inbox");
  // Someone who has signed out gets no events, but may have left a guest's game unfinished.
  else if (await holdsGuests().catch(() => false)) readInbox();
}

// Following the inbox triggers an event, so the connection's first `sync` can be ignored.
onEvent(async ({ type, table, opening }) => {
  if (opening || !NEWS.includes(type) || (table && table === tableHere)) return;
  if (await me()) readInbox();
});
document.addEventListener("tablee-player", listen);
document.addEventListener("tablee-name", readInbox);
listen();
