// Giving up: the question says who does, and what follows.

import { confirmed, openDialog } from "../dialogs.js";
import { h } from "../dom.js";
import { _ } from "../i18n.js";
import { seatNames } from "../names.js";
import { wouldCount } from "./stakes.js";

/** @import { Table } from "./types.js" */

/** @param {import("./connection.js").Connection} connection */
export async function resign(connection) {
  const { table } = connection;
  if (!table || table.seat === null) return;
  const goesOn = table.seats.filter(({ left }) => !left).length > 2;
  let agreed;
  if (!wouldCount(table)) {
    const detail = _("Not everyone has moved, so it will not count.");
    agreed = await confirmed(_("Call this game off?"), detail, _("Call the game off"));
  } else if (table.hotseat) {
    const seat = await whoResigns(table, goesOn);
    return void (seat && (await connection.ask(`resign?seat=${seat}`)));
  } else {
    const detail = goesOn
      ? _("You will rank last, and a bot will play on in your seat.")
      : _("The game will end, and you will lose it.");
    agreed = await confirmed(_("Resign this game?"), detail, _("Resign"));
  }
  if (agreed) await connection.ask("resign");
}

/** @param {Table} table @param {boolean} goesOn @returns {Promise<string>} a seat, or nothing */
function whoResigns({ seats, seat }, goesOn) {
  const names = seatNames(seats);
  const choices = seats.map(
    ({ player, left }, value) =>
      player === seats[seat ?? 0].player &&
      !left &&
      h("button", { class: "button danger", value }, _("{name} resigns", { name: names[value] })),
  );
  const detail = goesOn
    ? _("They will rank last, and a bot will play on in their seat.")
    : _("The game will end, and they will lose it.");
  const cancel = h("button", { class: "button", autofocus: true }, _("Cancel"));
  const form = h("form", { method: "dialog", class: "stack" }, choices, cancel);
  const dialog = openDialog(_("Who resigns?"), h("p", {}, detail), form);
  return new Promise((resolve) =>
    dialog.addEventListener("close", () => resolve(dialog.returnValue)),
  );
}
