// A move half made. A *tool* is what is taken up first (a card in the hand, or `jump`), and a
// *place* is where it goes (a card on the table, `portal`, or `end-G` for the end of a timeline).

/** @import { View } from "./types.js" */

export class Choice {
  /** @type {string | null} */
  tool = null;
  /** The move that waits to be confirmed. @type {string | null} */
  aim = null;
  /** The move under the pointer or the focus. @type {string | null} */
  glance = null;
  /** Why the last click did nothing. @type {string | null} */
  note = null;
}

/** @param {string} move */
export function toolOf(move) {
  const [verb, card] = move.split(" ");
  if (verb === "play") return card;
  return ["vortex", "jump", "freeze"].includes(verb) ? verb : null;
}

/** @param {string} move @param {View} view */
export function placeOf(move, view) {
  if (move === "freeze") return `end-${view.meeples[view.turn][0]}`;
  return move.split(" ").at(-1) ?? "";
}

/** The moves whose places are lit. @param {string[]} legal @param {string | null} tool */
export function offered(legal, tool) {
  if (tool) return legal.filter((move) => toolOf(move) === tool);
  return legal.filter((move) => !toolOf(move) || move.startsWith("play"));
}

/** The move of a tool that can go to one place only. @param {string[]} legal @param {string} tool */
export function onlyMove(legal, tool) {
  return legal.find((move) => move === `play ${tool}` || move === tool) ?? null;
}
