// What the seats of a table are called.

import { find } from "./dom.js";
import { _, isolated } from "./i18n.js";

/** @typedef {Partial<import("./table/types.js").Seat>} Seat */

/** @param {string | null | undefined} level */
export function botName(level) {
  return JSON.parse(find("#bot-names").textContent)[level ?? ""] ?? _("Bot");
}

/**
 * A distinct name for each seat. A player keeps theirs when a rematch rotates the seats.
 * @param {Seat[]} seats
 */
export function seatNames(seats) {
  const numbers = seats.map(({ number }, index) => number ?? index + 1);
  /** How many matching seats came before this one, in the first game's order. */
  const rank = (/** @type {number} */ index, /** @type {(at: number) => boolean} */ test) =>
    numbers.filter((number, at) => number < numbers[index] && test(at)).length;
  const names = seats.map(({ kind, level, name, nickname, player, gone }, index) => {
    if (kind === "bot") return botName(level);
    if (gone === "deleted") return _("Deleted player");
    const sharesDevice = player && rank(index, (at) => seats[at].player === player) > 0;
    return nickname ?? (name && !sharesDevice ? name : _("Player {n}", { n: numbers[index] }));
  });
  return names.map((name, index) => {
    if (names.indexOf(name) === names.lastIndexOf(name)) return name;
    return `${isolated(name)} ${rank(index, (at) => names[at] === name) + 1}`;
  });
}
