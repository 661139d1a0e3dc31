// The four timelines on their shared grid of numbers.

import { h } from "/static/js/dom.js";
import { COLOURS, NUMBERS, art, face, huddle, isNumbered, meeple, numberOf } from "./pieces.js";

/** @typedef {Pick<import("./types.js").View, "timelines" | "meeples" | "seat" | "hand">} Position */

/**
 * Each card in the hand gets a hidden slot where it would go.
 * @param {Position} position @param {"button" | "span"} tag what a place is made of
 * @param {string[]} colours
 */
export function sky(position, tag, colours = COLOURS) {
  const axis = NUMBERS.map((number) => h("span", { "--at": number }, number));
  return h(
    "div",
    { class: "ts-sky" },
    h("div", { class: "ts-axis", "aria-hidden": true }, axis),
    colours.map((colour) => lane(position, colour, tag)),
  );
}

/** @param {Position} position @param {string} colour @param {"button" | "span"} tag */
function lane(position, colour, tag) {
  const { cards = [], freezes = [] } = position.timelines.find((t) => t.colour === colour) ?? {};
  const slots = position.hand.filter((card) => isNumbered(card) && card[0] === colour);
  const places = [...cards, ...slots].sort((a, b) => numberOf(a) - numberOf(b));
  const span = { "--from": numberOf(cards[0] ?? ""), "--to": numberOf(cards.at(-1) ?? "") };
  return h(
    "div",
    {
      class: "ts-lane",
      "data-suit": colour,
      "data-lit": cards.length > 0,
      "data-frozen": freezes.length > 0,
    },
    cards.length > 0 && [
      h("span", { class: "ts-strands" }),
      h("span", { class: "ts-beam", ...span }),
    ],
    places.map((card) => cell(position, card, cards.includes(card), tag)),
    h(
      tag,
      { class: "ts-cap", "data-place": `end-${colour}` },
      art(freezes.length ? "freeze" : colour),
      freezes.length > 0 &&
        h(
          "span",
          { class: "ts-markers" },
          freezes.map((seat) => meeple(seat)),
        ),
    ),
  );
}

/** @param {Position} position @param {string} card @param {boolean} down @param {string} tag */
function cell(position, card, down, tag) {
  const picture = face(card);
  if (down) picture.dataset.key = card;
  const mine = position.seat !== null && position.meeples[position.seat] === card;
  return h(
    tag,
    {
      class: "ts-cell",
      "--at": numberOf(card),
      "data-place": card,
      "data-slot": !down,
      "data-here": mine,
      "data-taken": position.meeples.includes(card),
      hidden: !down,
    },
    picture,
    huddle(position, card),
  );
}
