// A table's incidents in words: departures, seats lent to bots, take-backs and the end.

import { _, listed } from "../i18n.js";
import { seatNames } from "../names.js";

/** @import { Incident, Table } from "./types.js" */

/** @param {Incident} incident */
const isDeparture = ({ kind }) => !["lend", "reclaim", "stand-in", "takeback"].includes(kind);

/** @param {Table} table */
export const iWon = ({ seat, winners, hotseat }) =>
  !hotseat && seat !== null && Boolean(winners?.includes(seat));

/** The seats from the winner down. @param {Table} table */
export const finishingOrder = ({ seats, places }) =>
  [...seats.keys()].sort((a, b) => (places ? places[a] - places[b] : 0));

/** Who won, or that nobody did. @param {Table} table */
export function verdict(table) {
  if (table.status === "aborted") return _("Game called off");
  const winners = (table.winners ?? []).map((seat) => seatNames(table.seats)[seat]);
  if (winners.length > 1) return _("{names} share the win", { names: listed(winners) });
  return iWon(table) ? _("You win!") : _("{name} wins", { name: winners[0] });
}

/** @param {Table} table @param {Incident} incident */
function happened({ seats, aborted, tally }, { kind, seat, by }) {
  const names = seatNames(seats);
  const who = { name: names[seat], other: names[by ?? seat] };
  // If a departure did not mark its seat as left, it called the game off.
  const early = aborted && !seats[seat].left;
  switch (kind) {
    case "resign":
      if (aborted === "declined" && tally.some(Boolean))
        return _("{name} declined the rematch.", who);
      if (aborted === "declined") return _("{name} declined the invitation.", who);
      if (aborted === "cancelled") return _("{name} closed the table.", who);
      return early ? _("{name} called the game off.", who) : _("{name} resigned.", who);
    case "time":
      return _("{name} ran out of time.", who);
    case "claim":
      return early
        ? _("{name} was gone for a minute, so {other} called the game off.", who)
        : seats.length === 2
          ? _("{name} was gone for a minute, so {other} claimed the win.", who)
          : _("{name} was gone for a minute, so {other} chose to play on without them.", who);
    case "ban":
      return seats[seat].gone === "deleted"
        ? _("A player was banned from the site.")
        : _("{name} was banned from the site.", who);
    case "deletion":
      return _("A player deleted their account, and so left the table.");
    case "no-show":
      return _("{name} did not come, and forfeits.", who);
    case "removal":
      return _("The organiser removed {name} from the tournament.", who);
    case "lend":
      return by === null || by === seat
        ? _("A bot stood in for {name}.", who)
        : _("{other} had a bot stand in for {name}.", who);
    case "reclaim":
      return _("{name} took their seat back from the bot.", who);
    case "stand-in":
      return _(
        "{name} was not ready, so a simpler bot stood in. This game counts against no level.",
        who,
      );
    case "takeback":
      return _("{name} took back a move.", who);
  }
}

/** @param {Table} table @param {Incident} incident */
export function incidentText(table, incident) {
  const { status, ending, incidents } = table;
  const wasLast =
    (status === "aborted" || ending?.reason === "left") && incident === incidents.at(-1);
  const goesOn = isDeparture(incident) && !wasLast;
  return [happened(table, incident), goesOn && _("A bot took over the seat.")]
    .filter(Boolean)
    .join(" ");
}

/** The rule or the event by which a table came to its end. @param {Table} table */
function lastWord({ aborted, ending, incidents, seats, view, tournament, origin }) {
  if (origin === "daily" && aborted === "expired")
    return _("The deal closed before the game was finished.");
  if (aborted === "closed" && tournament) return _("This table was closed.");
  if (aborted === "closed") return _("A moderator closed this table.");
  if (aborted === "expired") return _("Nobody came in time.");
  if (aborted === "abandoned") return _("Not everyone had moved, so the game does not count.");
  if (aborted === "cancelled" && view) return _("The host closed this table.");
  if (aborted) return incidents.length ? "" : _("This game was called off before it began.");
  if (ending?.reason !== "left") return ending?.text ?? "";
  // With two players, the departure is reason enough. The game's own text says that the others
  // left, which is untrue of someone who was removed or ran out of time.
  return seats.length === 2 ? "" : _("Only one player is still in the game.");
}

/** For the end screen: who left or was stood in for, and why it is over. @param {Table} table */
export function circumstances(table) {
  const told = table.incidents.filter((incident) => incident.kind !== "takeback");
  // At a large table the standings say who left and how, and the reason for the end leads.
  const many = table.status === "over" && told.length > 2 && table.seats.length > 2;
  const events = new Set(told.map((incident) => happened(table, incident)));
  const sentences = [
    ...(many ? [lastWord(table), [...events].at(-1)] : [...events, lastWord(table)]),
    table.practice && table.status === "over" && _("This was a practice game."),
  ];
  return sentences.filter(Boolean).join(" ");
}

/**
 * The incidents to show in the log, up to a position.
 * @param {Table} table @returns {import("../board.js").LogLine[]}
 */
export function logNotes(table, ply = table.ply) {
  /** @type {import("../board.js").LogLine[]} */
  const notes = table.incidents
    .filter((incident) => incident.ply <= ply)
    .map((incident) => ({ ply: incident.ply, seat: null, text: incidentText(table, incident) }));
  if (ply === table.ply && (table.aborted || table.winners)) {
    const result = _("Result: {verdict}.", { verdict: verdict({ ...table, seat: null }) });
    notes.push({
      ply,
      seat: null,
      text: `${lastWord(table)} ${table.aborted ? "" : result}`.trim(),
    });
  }
  return notes;
}
