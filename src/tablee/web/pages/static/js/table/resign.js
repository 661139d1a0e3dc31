// The dialog that confirms a resignation. It says who resigns, and what follows.

import { get } from "../api.js";
import { confirmed, openDialog } from "../dialogs.js";
import { h } from "../dom.js";
import { _ } from "../i18n.js";
import { seatNames } from "../names.js";
import { isUnderWay } from "./stakes.js";

/** @import { Connection } from "./connection.js" */
/** @import { Table } from "./types.js" */

/** @param {Connection} connection */
export async function resign(connection) {
  const { table } = connection;
  if (!table || table.seat === null) return;
  const early = !isUnderWay(table);
  // Only the server knows whether the player has left another rated game early.
  if (early && !(table.rated && (await get(`/api/tables/${table.id}/resign`)).counts)) {
    const someoneLost = table.rated && table.seats.some(({ left }) => left);
    // If it has become too late meanwhile, the server refuses.
    if (await (someoneLost ? confirmLeaving() : confirmCallOff(table)))
      await connection.ask("resign?call_off=true");
    return;
  }
  const goesOn = table.seats.filter(({ left }) => !left).length > 2;
  if (table.hotseat) {
    const seat = await whoResigns(table, goesOn);
    return void (seat && (await connection.ask(`resign?seat=${seat}`)));
  }
  const detail = [
    early && _("You have seen your cards, and have recently left another rated game early."),
    goesOn
      ? _("You will rank last, and a bot will play on in your seat.")
      : _("The game will end, and you will lose it."),
    table.origin === "daily" &&
      _("You will get no place today, it will end your streak, and you cannot start again."),
    table.origin === "sent" && _("You cannot start again."),
  ];
  if (await confirmed(_("Resign this game?"), detail.filter(Boolean).join(" "), _("Resign")))
    await connection.ask("resign");
}

/** @param {Table} table */
function confirmCallOff({ rated }) {
  const detail = rated
    ? _(
        "It will not count. But if you leave another rated game within 24 hours, after seeing your cards, you will lose it.",
      )
    : _("Not everyone has moved, so it will not count.");
  return confirmed(_("Call this game off?"), detail, _("Call the game off"));
}

/** A rated game that someone has already lost counts for the others, so it is not called off. */
function confirmLeaving() {
  const detail = _(
    "It will count for the others, but not for you. Until 24 hours after it ends, if you leave another rated game after seeing your cards, you will lose that one.",
  );
  return confirmed(_("Leave this game?"), detail, _("Leave the table"));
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
