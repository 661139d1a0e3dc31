// The deck and the discard piles, on the strap between the two players' expeditions.

import { h } from "/static/js/dom.js";
import { _, ngettext } from "/static/js/i18n.js";
import { CONTINENTS, cardFace, cardName, spoken, symbol } from "./cards.js";
import { openPile } from "./score-summary.js";
import { hinted, stepOf } from "./table.js";

/** @import { Table } from "./table.js" */

const LOW_DECK = 8;

/** @param {Table} table */
export function camp(table) {
  const piles = table.colours.map((colour, index) => pile(table, colour, table.piles[index]));
  const label = _("Deck and discard piles");
  return h(
    "div",
    {
      class: "lc-camp",
      role: "group",
      "aria-label": label,
      "data-drop": "discard",
      "data-figure": "piles",
    },
    deck(table),
    piles,
  );
}

/** @param {Table} table @param {string} source */
function canDraw(table, source) {
  return stepOf(table) === "draw" && table.open.some((move) => move.source === source);
}

/** @param {Table} table */
function deck(table) {
  const open = canDraw(table, "deck");
  const count = ngettext("{n} card", "{n} cards", table.deck);
  const label = open ? _("Draw from the deck: {count}", { count }) : _("Deck: {count}", { count });
  const attributes = {
    class: "lc-pile lc-deck",
    "data-source": "deck",
    "data-figure": "deck",
    "data-do": open && "draw",
    "data-choose": "draw deck",
    "data-drag": open && "draw deck",
    "data-target": open,
    "data-hint": hinted(table, "source", "deck"),
    "data-left": table.deck > LOW_DECK ? "many" : table.deck > 1 ? "few" : "last",
    "aria-disabled": !open,
  };
  const faces = table.deck ? [cardFace(null)] : [];
  return h("button", attributes, stack(faces, table.deck, _("Deck"), label));
}

/** @param {Table} table @param {string} colour @param {string[]} cards */
function pile(table, colour, cards) {
  const { last, progress } = table;
  const placing = stepOf(table) === "place" && progress?.card[0] === colour;
  const discards = placing && table.open.some((move) => move.action === "discard");
  /** @type {string} */
  const job = canDraw(table, colour) ? "draw" : discards ? "discard" : "open";
  const faces = cards.slice(-2).map((card) => cardFace(card));
  if (faces.length > 1) faces[0].replaceChildren();
  faces
    .at(-1)
    ?.toggleAttribute("data-last", last?.action === "discard" && last.card === cards.at(-1));
  const attributes = {
    class: "lc-pile",
    "data-colour": colour,
    "data-source": colour,
    "data-do": job,
    "data-choose": { draw: `draw ${colour}`, discard: "discard" }[job],
    "data-drag": job === "draw" && `draw ${colour}`,
    onclick: () => job === "open" && cards.length && openPile(colour, cards),
    "data-target": job !== "open",
    "data-hint": hinted(table, "source", colour) || hinted(table, "action", "discard", colour),
    "aria-disabled": job === "open" && !cards.length,
  };
  const count = cards.length > 1 ? cards.length : "";
  const label = pileLabel(job, colour, cards);
  return h(
    "button",
    attributes,
    stack([symbol(colour), ...faces], count, CONTINENTS[colour], label),
  );
}

/**
 * A pile as it is seen, then as it is read aloud.
 * @param {HTMLElement[]} faces @param {number | string} count @param {string} name @param {string} label
 */
function stack(faces, count, name, label) {
  return [
    h("span", { class: "lc-stack" }, faces),
    h("span", { class: "lc-count lc-figure", "aria-hidden": true }, count),
    h("span", { class: "lc-name", "aria-hidden": true }, name),
    h("span", { class: "visually-hidden" }, label),
  ];
}

/** @param {string} job @param {string} colour @param {string[]} cards */
function pileLabel(job, colour, cards) {
  const continent = CONTINENTS[colour];
  if (job === "draw") return _("Take {card}", { card: cardName(cards[cards.length - 1]) });
  if (job === "discard") return _("Discard on the {continent} pile", { continent });
  const topFirst = spoken(cards.toReversed());
  return _("{continent} pile, top first: {cards}", { continent, cards: topFirst });
}
