// A tournament's round takes the player to their table, once, from whichever tab is in sight.

import { recall, remember } from "../preferences.js";
import { latestEntries, onInbox, tableHere } from "./entries.js";

const KEPT = 20;
/** Milliseconds in which to see how a game ended, before the next one of a match takes its place. */
const LAST_LOOK = 6000;

let playingHere = false;
let stayUntil = 0;

const answered = () => recall("summoned", /** @type {string[]} */ ([]));

/** Whether this page is about to leave for that table. @param {import("./entries.js").Entry} entry */
export const comesNext = ({ id, summons }) =>
  summons && Date.now() < stayUntil && !answered().includes(id);

function answerSummons() {
  const entries = latestEntries();
  const here = entries.find(({ id }) => id === tableHere);
  if (playingHere && !here) {
    stayUntil = Date.now() + LAST_LOOK;
    setTimeout(answerSummons, LAST_LOOK + 50);
  }
  playingHere = here?.status === "playing";
  if (Date.now() < stayUntil) return;
  const table = entries.find(({ id, summons }) => summons && !answered().includes(id));
  if (!table || document.hidden || document.body.matches(".projector")) return;
  // Do not leave a board whose clock is running: the pop-up card is enough.
  if (here && here !== table && here.timed && here.status === "playing") return;
  remember("summoned", [table.id, ...answered()].slice(0, KEPT));
  if (here !== table) location.assign(`/t/${table.id}`);
}

onInbox(answerSummons);
document.addEventListener("visibilitychange", answerSummons);
