// Cards and formations: their names, and how they look. A card is `G7`.

import { h } from "/static/js/dom.js";
import { _ } from "/static/js/i18n.js";

/** @typedef {import("./server.js").Claim["formation"]} Formation */

/** @type {Record<string, string>} */
export const COLOURS = {
  B: _("blue"),
  G: _("green"),
  O: _("orange"),
  P: _("purple"),
  R: _("red"),
  Y: _("yellow"),
};

/** @param {string} card */
export const cardName = (card) =>
  _("{colour} {number}", { colour: COLOURS[card[0]], number: card[1] });

/** @param {string[]} cards */
export const spoken = (cards) => cards.map(cardName).join(", ") || _("no card");

/** @param {Formation} formation */
export function formationName([kind, total]) {
  return [
    _("a sum of {total}", { total }),
    _("a run worth {total}", { total }),
    _("a colour worth {total}", { total }),
    _("three of a kind worth {total}", { total }),
    _("a colour run worth {total}", { total }),
  ][kind];
}

/** From the weakest up. */
export const KINDS = [_("Sum"), _("Run"), _("Colour"), _("Three of a kind"), _("Colour run")];

/** A formation's emblem, for where its name has no room. @param {number} kind */
export const emblem = (kind) => h("span", { class: "st-emblem", "data-kind": kind });

/**
 * A card, face down if null. It is a picture only: whatever holds it gives it a name.
 * @param {string | null} card @param {import("/static/js/dom.js").Attributes} [attributes]
 */
export function cardFace(card, attributes = {}) {
  const common = { class: "st-card", "aria-hidden": true, ...attributes };
  if (!card) return h("span", { ...common, "data-back": true });
  return h(
    "span",
    { ...common, "data-card": card, "data-clan": card[0] },
    h("span", { class: "st-index" }, h("b", {}, card[1])),
  );
}

/** Small cards that sit in a line of text. @param {string[]} cards @param {string[]} [held] to mark */
export function chips(cards, held = []) {
  const names = cards.map((card) =>
    held.includes(card) ? _("{card} (in your hand)", { card: cardName(card) }) : cardName(card),
  );
  return h(
    "span",
    { class: "st-chips", role: "img", "aria-label": names.join(", ") },
    cards.map((card) => cardFace(card, { "data-in-hand": held.includes(card) })),
  );
}
