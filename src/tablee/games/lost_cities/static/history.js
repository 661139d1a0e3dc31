// The moves so far, with who made each and what it took, and the same in words.

import { _ } from "/static/js/i18n.js";
import { moversOf, roundResult } from "/static/js/kit/round-board.js";
import { cardName } from "./cards.js";
import { sum } from "./scoring.js";

/** @import { Scene, View } from "./table.js" */
/** @typedef {{action: string, card: string, source: string}} Move */
/** @typedef {Move & {seat: number, taken: string | null}} Turn */

/** @param {string} text @returns {Move} */
export function readMove(text) {
  const [action, card, , source] = text.split(" ");
  return { action, card, source };
}

/** @param {View} view @returns {Turn[]} */
export function turnsOf(view) {
  const movers = moversOf(view);
  const taken = view.taken.values();
  return view.moves.map(readMove).map((move, ply) => {
    const seat = movers[ply];
    return { ...move, seat, taken: move.source === "deck" ? null : (taken.next().value ?? null) };
  });
}

/** @param {Turn} turn @param {Scene} scene */
export function inWords(turn, scene) {
  const values = { name: scene.seats[turn.seat].name, card: cardName(turn.card) };
  if (!turn.taken) {
    return turn.action === "play"
      ? _("{name} plays {card} and draws.", values)
      : _("{name} discards {card} and draws.", values);
  }
  const taken = cardName(turn.taken);
  return turn.action === "play"
    ? _("{name} plays {card} and takes {taken}.", { ...values, taken })
    : _("{name} discards {card} and takes {taken}.", { ...values, taken });
}

/** @param {Scene} scene @returns {import("/static/js/board.js").LogLine[]} */
export function logLines(scene) {
  const rounds = scene.view.past_rounds;
  return turnsOf(scene.view).flatMap((turn, ply) => {
    const line = { ply, seat: turn.seat, text: inWords(turn, scene) };
    const ended = rounds.findIndex((round) => round.end === ply + 1);
    if (ended < 0) return [line];
    const result = roundResult(rounds[ended].column_scores.map(sum), scene);
    const text = _("End of round {number}: {result}.", { number: ended + 1, result });
    return [line, { ply, seat: null, text }];
  });
}
