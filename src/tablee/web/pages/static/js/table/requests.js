// What the players have to settle among themselves: take-backs, and the seats of those away.

import { _ } from "../i18n.js";
import { seatNames } from "../seats.js";
import { setNotice } from "../stage/notices.js";

/** @typedef {import("./types.js").Table} Table */
/** @typedef {import("./connection.js").Connection} Connection */

/** Long enough for a reload not to count as leaving. */
const ABSENCE = 4000;
const IDLENESS = 120_000;

let absenceTimer = 0;
let watched = "";

/** @param {Table} table @param {Connection} connection */
export function showRequests(table, connection) {
  const mine = table.seat !== null && table.status === "playing" ? table.seats[table.seat] : null;
  const active = mine !== null && !mine.left;
  setNotice("takeback", active && takeback(table, connection));
  setNotice(
    "lent",
    active &&
      mine.lent && {
        text: _("A bot is playing for you."),
        actions: [
          { label: _("Take my seat back"), primary: true, run: () => connection.ask("reclaim") },
        ],
      },
  );
  setNotice(
    "left",
    Boolean(mine?.left) && { text: _("You have left this game. A bot plays on in your seat.") },
  );
  watchAbsence(table, active && !table.rated && !table.pace?.days, connection);
}

/** @param {Table} table @param {Connection} connection */
function takeback({ takeback: request, seat, seats }, connection) {
  if (!request || seat === null) return null;
  const answer = (/** @type {boolean} */ agree) => () => connection.ask("takeback", { agree });
  if (request.seat === seat || request.agreed.includes(seat)) {
    return {
      text: _("Waiting for the others to allow the take-back."),
      actions: [{ label: _("Cancel"), run: answer(false) }],
    };
  }
  return {
    text: _("{name} would like to take back a move.", { name: seatNames(seats)[request.seat] }),
    actions: [
      { label: _("Allow"), primary: true, run: answer(true) },
      { label: _("Decline"), run: answer(false) },
    ],
  };
}

/** @param {Table} table @param {boolean} mayLend @param {Connection} connection */
function watchAbsence({ turn, ply, seat, seats, hotseat }, mayLend, connection) {
  const mover = turn === null || turn === seat || hotseat || !mayLend ? null : seats[turn];
  const holdsUp = mover?.kind === "human" && !mover.lent && !mover.left;
  const situation = holdsUp ? `${ply} ${mover.connected}` : "";
  if (situation === watched) return;
  watched = situation;
  clearTimeout(absenceTimer);
  setNotice("away");
  if (!holdsUp || turn === null) return;
  const name = seatNames(seats)[turn];
  const notice = {
    title: mover.connected
      ? _("{name} has not moved for a while", { name })
      : _("{name} is away", { name }),
    text: _("A bot can keep the seat until they return."),
    actions: [
      { label: _("Lend the seat to a bot"), run: () => connection.ask(`seats/${turn}/lend`) },
    ],
  };
  absenceTimer = setTimeout(() => setNotice("away", notice), mover.connected ? IDLENESS : ABSENCE);
}
