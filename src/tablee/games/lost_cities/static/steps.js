// A move as the kit's steps: `R5-0` (a card in the hand), `play` or `discard`, then `draw deck`.

import { readMove } from "./history.js";

/** @typedef {{card: string, key?: string, action?: string, source?: string}} Progress */

/** Identical wagers are told apart by their rank. @param {(string | null)[]} cards */
export function keysOf(cards) {
  return cards.map(
    (card, index) => `${card}-${cards.slice(0, index).filter((twin) => twin === card).length}`,
  );
}

/** @param {string} move @param {string[]} hand */
export function pathsOf(move, hand) {
  const { card, action, source } = readMove(move);
  const keys = keysOf(hand).filter((_key, index) => hand[index] === card);
  return keys.map((key) => [key, action, `draw ${source}`]);
}

/**
 * How far the move has come. Only a move that has been sent has a `source`.
 * @param {import("/static/js/kit/step-board.js").Draft} draft @param {string | null} sent
 * @returns {Progress | null}
 */
export function progressOf({ steps: [key, action] }, sent) {
  if (sent) return readMove(sent);
  return key ? { card: key.split("-")[0], key, action } : null;
}
