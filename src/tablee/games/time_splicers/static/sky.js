// The four timelines on their shared grid of numbers.

import { h } from "/static/js/dom.js";
import { COLOURS, NUMBERS, art, face, huddle, meeple, numberOf } from "./pieces.js";

/** @import { Attributes, Child } from "/static/js/dom.js" */
/** @import { Timeline } from "./server.js" */
/** @typedef {Pick<import("./types.js").View, "timelines" | "meeples" | "seat">} Position */

/**
 * @typedef {object} Dressing
 * @property {string[]} slots The cards that are not down, but show where they would go.
 * @property {string[]} [spare] Those of them that a phone has no room for.
 * @property {string[]} [colours]
 * @property {Attributes} [attributes]
 * @property {(card: string, attributes: Attributes, ...content: Child[]) => HTMLElement} place
 * @property {(timeline: Timeline) => {attributes: Attributes, extra: HTMLElement | false}} [lane]
 */

/** @param {Position} position @param {Dressing} dressing */
export function sky(position, dressing) {
  const { slots, spare = [], colours = COLOURS } = dressing;
  const roomFor = [
    ...position.timelines.flatMap(({ cards }) => cards),
    ...slots.filter((card) => !spare.includes(card)),
  ];
  const numbers = new Set(roomFor.map(numberOf));
  // On a phone, numbers and colours that hold nothing shrink, and leave their room to the rest.
  const room = {
    columns: NUMBERS.map((number) => (numbers.has(number) ? "var(--used)" : "var(--unused)")).join(
      " ",
    ),
    open: new Set(roomFor.map(([colour]) => colour)),
  };
  const axis = NUMBERS.map((number) => h("span", { "--at": number }, number));
  return h(
    "div",
    {
      class: "ts-sky",
      "--numbers": numbers.size,
      "--lanes": room.open.size,
      ...dressing.attributes,
    },
    h("div", { class: "ts-axis", "aria-hidden": true }, axis),
    colours.map((colour) => lane(position, colour, dressing, room)),
  );
}

/** @param {Position} position @param {string} colour @param {Dressing} dressing @param {{columns: string, open: Set<string>}} room */
function lane(position, colour, dressing, room) {
  const timeline = position.timelines.find((each) => each.colour === colour) ?? {
    colour,
    cards: [],
    freezes: [],
  };
  const { cards, freezes } = timeline;
  const { attributes, extra } = dressing.lane?.(timeline) ?? {};
  const slots = dressing.slots.filter((card) => card[0] === colour && !cards.includes(card));
  const places = [...cards, ...slots].sort((a, b) => numberOf(a) - numberOf(b));
  const span = { "--from": numberOf(cards[0] ?? ""), "--to": numberOf(cards.at(-1) ?? "") };
  return h(
    "div",
    {
      class: "ts-lane",
      "data-suit": colour,
      "data-lit": cards.length > 0,
      "data-open": room.open.has(colour) || Boolean(extra),
      "data-frozen": freezes.length > 0,
      "--columns": room.columns,
      ...attributes,
    },
    cards.length > 0 && [
      h("span", { class: "ts-strands" }),
      h("span", { class: "ts-beam", ...span }),
    ],
    places.map((card) => cell(position, card, cards.includes(card), dressing)),
    h(
      "span",
      { class: "ts-cap" },
      art(freezes.length ? "freeze" : colour),
      freezes.map((seat) => meeple(seat)),
    ),
    extra,
  );
}

/** @param {Position} position @param {string} card @param {boolean} down @param {Dressing} dressing */
function cell(position, card, down, { place, spare }) {
  const picture = face(card);
  if (down) picture.dataset.key = card;
  const attributes = {
    class: "ts-cell",
    "--at": numberOf(card),
    "data-slot": !down,
    "data-spare": spare?.includes(card),
    "data-here": position.seat !== null && position.meeples[position.seat] === card,
    "data-taken": position.meeples.includes(card),
  };
  return place(card, attributes, picture, huddle(position, card));
}
