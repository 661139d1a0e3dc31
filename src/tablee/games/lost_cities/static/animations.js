// Cards on the move, so that the eye can follow a turn: first the card put down, then the draw.

import { animate, fly, flyAway, motionAllowed } from "/static/js/board.js";
import { findAll } from "/static/js/dom.js";
import { cardFace } from "./cards.js";

/** @import { Turn } from "./history.js" */

/** Another player's move is slower than one's own, which needs no explaining. */
export const WATCHED = { duration: 480 };

/** The deck, or a colour's pile. @param {HTMLElement} board @param {string} source */
export function stackOf(board, source) {
  return findAll(`[data-source="${source}"] .lc-stack`, board)[0];
}

/** The card that the last move put down. @param {HTMLElement} board */
export function lastCard(board) {
  return findAll("[data-last]", board).at(0);
}

/**
 * Where a card lies in a hand; a hidden one is somewhere in the middle.
 * @param {HTMLElement} board @param {boolean} near @param {string} card
 */
export function placeInHand(board, near, card) {
  const cards = findAll(`${near ? ".lc-hand" : ".lc-fan"} .lc-card`, board);
  return (
    cards.findLast(({ dataset }) => dataset.card === card) ?? cards.at(4)
  )?.getBoundingClientRect();
}

/**
 * Fly a card to where it now lies, over everything else.
 * @param {HTMLElement | undefined} card @param {DOMRect | Element | undefined} from
 * @param {KeyframeAnimationOptions} [timing]
 */
export function land(card, from, timing) {
  const region = card?.closest(".lc-hand, .lc-map > *");
  if (!card || !from || !region) return;
  const above = { zIndex: 9 };
  return Promise.all([fly(card, from, timing), animate(region, [above, above], timing)]);
}

/** Carry a drawn card to the far hand. @param {HTMLElement} board @param {Turn} turn */
export async function carryAway(board, { source, taken }) {
  const hand = findAll(".lc-fan", board).at(0);
  if (!hand || !motionAllowed()) return;
  const card = cardFace(taken, { class: "lc-card lc-ghost" });
  const [from, frame] = [stackOf(board, source), board].map((e) => e.getBoundingClientRect());
  const { width, height } = from;
  const place = { left: from.x - frame.x, top: from.y - frame.y, width, height };
  for (const [name, size] of Object.entries(place)) card.style.setProperty(name, `${size}px`);
  board.append(card);
  await flyAway(card, hand, { delay: 380, duration: 520, easing: "ease-in" });
  card.remove();
}

/** @param {HTMLElement} board */
export function deal(board) {
  const deck = stackOf(board, "deck");
  findAll(".lc-hand .lc-card", board).forEach((card, index) => {
    land(card, deck, { delay: 50 * index });
  });
}
