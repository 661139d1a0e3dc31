// What the players have to settle among themselves: take-backs, and a seat that a bot keeps.

import { _ } from "../i18n.js";
import { seatNames } from "../names.js";
import { setNotice } from "../stage/notices.js";

/** @typedef {import("./types.js").Table} Table */
/** @typedef {import("./connection.js").Connection} Connection */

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
    Boolean(mine?.left) && {
      text: _("You have left this game. A bot plays on in your seat."),
      actions: [
        table.tournament
          ? {
              label: _("Back to the tournament"),
              run: () => location.assign(`/tournaments/${table.tournament}`),
            }
          : { label: _("New game"), run: () => location.assign("/") },
      ],
    },
  );
}

/** @param {Table} table @param {Connection} connection */
function takeback({ takeback: request, seat, seats }, connection) {
  if (!request || seat === null) return null;
  const answer = (/** @type {boolean} */ agree) => () => connection.ask("takeback", { agree });
  if (request.seat === seat || request.agreed.includes(seat)) {
    return {
      text: _("Waiting for the take-back to be allowed."),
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
