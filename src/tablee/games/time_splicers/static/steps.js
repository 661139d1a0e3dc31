// A move as the kit's steps. First may come a *tool*: a card in the hand, `jump`, or the `meeple`.
// Then comes a *place*, such as `at G7` or `at portal`.

import { CONFIRM } from "/static/js/kit/step-board.js";

/** @import { Draft } from "/static/js/kit/step-board.js" */
/** @import { Scene } from "./types.js" */

const HAND_LIMIT = 7;

/** @param {string} place */
export const at = (place) => `at ${place}`;

/** @param {string} move */
export function toolOf(move) {
  const [verb, card] = move.split(" ");
  if (verb === "play") return card;
  return ["vortex", "jump", "freeze"].includes(verb) ? verb : null;
}

/** @param {string} move */
export function pathsOf(move) {
  const [verb, card] = move.split(" ");
  const place = at(card ?? verb);
  if (verb === "end") return [[verb]];
  // With no place to choose, it waits for Confirm, so that a second tap puts it back like any card.
  if (verb === "freeze") return [[verb, CONFIRM]];
  if (verb === "play") return [[card, place], [place]];
  const tool = toolOf(move) ? [verb] : [];
  return [
    [...tool, place],
    [...tool, "meeple", place],
  ];
}

/**
 * The move that is previewed and waits for Confirm. A numbered card or a freeze can go only one way,
 * so picking it aims. Any other tool waits for a place, even when there is only one.
 * @param {Draft} draft
 */
export function aimOf(draft) {
  return ["vortex", "jump", "meeple"].includes(draft.steps[0]) ? draft.move : draft.aim;
}

/** The move that a tap on a place would make now. @param {Draft} draft @param {string} place */
export function moveTo(draft, place) {
  const base = draft.move ? draft.back() : draft;
  return base.next.includes(at(place)) ? (base.with(at(place))?.move ?? null) : null;
}

/** Whether a move would cost the hand. This warning is given even with previews off. @param {Scene} scene @param {string} move */
export function overflows({ view, previews }, move) {
  const preview = previews?.moves[move];
  if (preview) return preview.events.some(({ kind }) => kind === "overflow");
  const walks = move.startsWith("move") && view.meeples[view.turn] !== "portal";
  const draws = move === "portal" ? 2 : Number(walks);
  return view.hand.length + draws > HAND_LIMIT;
}
