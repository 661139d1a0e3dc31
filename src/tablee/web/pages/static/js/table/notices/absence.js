// The notice that another player has gone or is stalling, with what can be done about it.

import { _, duration, listed, ngettext } from "../../i18n.js";
import { seatNames } from "../../names.js";
import { setNotice } from "../../stage/notices.js";
import { allowsHelp, isUnderWay, wouldCount } from "../stakes.js";

/** @import { Connection } from "../connection.js" */
/** @import { Table } from "../types.js" */
/** @import { Action, Notice } from "../../stage/notices.js" */

const IDLENESS = 120_000;

let idleTimer = 0;
let idle = { position: "", long: false };

/** @param {Table} table @param {Connection} connection */
export function showAbsence(table, connection) {
  const { status, seat, seats, turn, ply, pace } = table;
  const playing = status === "playing" && seat !== null && !seats[seat].left && !pace?.days;
  const mover = playing && turn !== null ? seats[turn] : null;
  const holdsUp =
    mover?.kind === "human" &&
    !mover.lent &&
    !mover.left &&
    mover.player !== seats[seat ?? 0].player;
  const position = holdsUp ? `${turn} ${ply}` : "";
  if (position !== idle.position) {
    idle = { position, long: false };
    clearTimeout(idleTimer);
    idleTimer = setTimeout(() => {
      idle.long = holdsUp;
      if (connection.table) showAbsence(connection.table, connection);
    }, IDLENESS);
  }
  setNotice("away", playing && notice(table, connection));
}

/** @param {Table} table @param {Connection} connection @returns {Notice | null} */
function notice(table, connection) {
  const { seats, turn, absence, seat } = table;
  const names = seatNames(seats);
  const away = absence?.away ?? [];
  const mayLend = allowsHelp(table) && !seats[seat ?? 0].lent;
  const lend = {
    label: _("Lend the seat to a bot"),
    run: () => connection.ask(`seats/${turn}/lend`),
  };
  const loan = _("A bot can keep the seat until they return.");
  if (!away.length) {
    const title = _("{name} has not moved for a while", { name: names[turn ?? 0] });
    return idle.long && mayLend ? { title, text: loan, actions: [lend] } : null;
  }

  const gone = { names: listed(away.map((at) => names[at])) };
  const title = ngettext("{names} is disconnected", "{names} are disconnected", away.length, gone);
  if (turn === null || !away.includes(turn)) {
    const text = table.pace
      ? _("Play on. Once it is their turn, they have a minute to come back.")
      : _("Play on. They may come back.");
    return { title, text };
  }
  const { text, action } = remedy(table, connection);
  const actions = [action, mayLend && lend].filter((each) => each !== undefined && each !== false);
  return { title, text: text ?? (mayLend ? loan : ""), actions };
}

/**
 * What ends the wait for a player to move who is away.
 * @param {Table} table @param {Connection} connection @returns {{text?: string, action?: Action}}
 */
function remedy(table, connection) {
  const { absence, seats, time_left: left } = table;
  const counts = wouldCount(table);
  // Whether they would lose depends on whether they saw their hand, which the reader may not know.
  const undecided = counts && !isUnderWay(table);
  const callOff = _("Call the game off");
  if (absence?.claim_in == null) {
    const run = () => connection.ask("resign?call_off=true");
    if (!counts) return { action: { label: callOff, run } };
    if (left === null) return {};
    if (undecided) return { text: _("They have {time} left to move.", { time: duration(left) }) };
    return { text: _("They lose if they do not move within {time}.", { time: duration(left) }) };
  }
  const duel = seats.filter((seat) => !seat.left).length === 2;
  const claim = duel ? _("Claim the win") : _("Play on without them");
  const label = undecided ? _("Stop waiting") : counts ? claim : callOff;
  const from = performance.now() + absence.claim_in;
  return {
    text: _("A minute away is the limit."),
    action: { label, from, primary: true, run: () => connection.ask("claim") },
  };
}
