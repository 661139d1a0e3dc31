// A tournament's round takes the player to their table, once, from whichever tab is in sight.

import { recall, remember } from "../preferences.js";
import { latestEntries, onInbox, tableHere } from "./entries.js";

const KEPT = 20;

function answerSummons() {
  const entries = latestEntries();
  const answered = recall("summoned", /** @type {string[]} */ ([]));
  const table = entries.find(({ id, summons }) => summons && !answered.includes(id));
  if (!table || document.hidden || document.body.matches(".projector")) return;
  // Do not leave a board whose clock is running: the pop-up card is enough.
  const here = entries.find(({ id }) => id === tableHere);
  if (here && here !== table && here.timed && here.status === "playing") return;
  remember("summoned", [table.id, ...answered].slice(0, KEPT));
  if (here !== table) location.assign(`/t/${table.id}`);
}

onInbox(answerSummons);
document.addEventListener("visibilitychange", answerSummons);
