// Notices that ask for an answer: take-backs, and a seat that a bot is keeping.

import { _ } from "../../i18n.js";
import { seatNames } from "../../names.js";
import { setNotice } from "../../stage/notices.js";

/** @typedef {import("../types.js").Table} Table */
/** @typedef {import("../connection.js").Connection} Connection */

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
    mine?.left && {
      text: `${whyOut(mine)} ${_("A bot plays on in your seat.")}`,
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

/** Only someone who resigned has left of their own accord. @param {Table["seats"][number]} seat */
function whyOut({ left, cause }) {
  switch (cause ?? left) {
    case "time":
      return _("You ran out of time.");
    case "claim":
      return _("You were away for too long.");
    case "no-show":
      return _("You did not come in time.");
    case "removal":
      return _("The organiser removed you from the tournament.");
    case "resign":
      return _("You have left this game.");
    default:
      return _("You are no longer in this game.");
  }
}

/** @param {Table} table @param {Connection} connection */
function takeback({ takeback: request, seat, seats }, connection) {
  if (!request || seat === null) return null;
  const answer = (/** @type {boolean} */ agree) => () => connection.ask("takeback", { agree });
  if (request.seat === seat || request.agreed.includes(seat)) {
    return {
      text: _("Waiting for the take-back to be allowed."),
      actions: [{ label: _("Withdraw the request"), run: answer(false) }],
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
