// A board for two who take turns over several rounds. A finished round stays in sight for a while.

import { isolated, points } from "../i18n.js";
import { StepBoard } from "./step-board.js";

/** @import { Scene, View } from "../board.js" */
/** @typedef {View & {starter: number, past_rounds: {starter: number, end: number}[], start?: {turn: number} | null}} RoundView */

/** The seat that made each move. @param {RoundView} view */
export function moversOf({ moves, starter, past_rounds: past, start }) {
  const starters = [...past.map((round) => round.starter), starter];
  const starts = [0, ...past.map((round) => round.end)];
  return moves.map((_move, ply) => {
    const round = starts.findLastIndex((start) => start <= ply);
    const first = (starts[round] ? null : start?.turn) ?? starters[round];
    return (first + ply - starts[round]) % 2;
  });
}

/** "Ada 45 · Bo −3". @param {number[]} scores @param {{seats: {name: string}[]}} scene */
export function roundResult(scores, { seats }) {
  return scores.map((n, seat) => `${isolated(seats[seat].name)}\u00a0${points(n)}`).join(" · ");
}

/**
 * @template {RoundView} V
 * @template P
 * @extends {StepBoard<V, P>}
 */
export class RoundBoard extends StepBoard {
  /** The last plies of the finished rounds that have been dismissed. @type {Set<number>} */
  #dismissed = new Set();

  /** A round whose end is taken back will end again, and be shown again. @param {Scene<V, P>} scene */
  show(scene) {
    for (const end of this.#dismissed)
      if (end > scene.view.moves.length) this.#dismissed.delete(end);
    return super.show(scene);
  }

  /** A finished round stays until it is dismissed, or play has gone on. @param {Scene<V, P>} scene */
  isIntermission({ view, seat, live, suggestion, sent }) {
    const end = view.past_rounds.at(-1)?.end;
    const movesBeforeMine = live && seat !== view.starter ? 1 : 0;
    // A round from before a set-up position has no moves, and nothing to show.
    if (!end || view.moves.length > end + movesBeforeMine) return false;
    return !view.winners && !suggestion && !sent && !this.#dismissed.has(end);
  }

  dismissRound() {
    this.#dismissed.add(this.scene?.view.past_rounds.at(-1)?.end ?? 0);
    this.proceed();
    this.update();
  }
}
