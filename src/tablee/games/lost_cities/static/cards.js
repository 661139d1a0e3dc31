// Cards and continents: their names, and how they look. A card is `R5`, or `Rx` for a wager.

import { h } from "/static/js/dom.js";
import { _ } from "/static/js/i18n.js";

export const COLOURS = [..."YBWGRP"];

/** @type {Record<string, string>} */
export const CONTINENTS = {
  Y: _("Africa"),
  B: _("Oceania"),
  W: _("Europe"),
  G: _("Americas"),
  R: _("Asia"),
  P: _("Antarctica"),
};

/** A card's number; a wager's is 0. @param {string} card */
export const numberOf = (card) => Number(card.slice(1)) || 0;

/** What is printed in a card's corner. @param {string} card */
export const faceOf = (card) => String(numberOf(card) || "×");

/** @param {string} card */
export function cardName(card) {
  const [continent, number] = [CONTINENTS[card[0]], numberOf(card)];
  return number
    ? _("{continent} {number}", { continent, number })
    : _("{continent} wager", { continent });
}

/** Cards of one colour, to be read aloud. @param {string[]} cards */
export function spoken(cards) {
  return cards.map((card) => numberOf(card) || _("wager")).join(", ") || _("no card");
}

/** The cards without one copy of `card`. @param {string[]} cards @param {string} card */
export function without(cards, card) {
  const index = cards.indexOf(card);
  return cards.filter((_card, place) => place !== index);
}

/** @param {string} colour */
export function symbol(colour) {
  return h("span", { class: "lc-symbol", "data-colour": colour });
}

/**
 * A card, face down if null. It is a picture only: whatever holds it gives it a name.
 * @param {string | null} card @param {import("/static/js/dom.js").Attributes} [attributes]
 */
export function cardFace(card, attributes = {}) {
  const common = { class: "lc-card", "aria-hidden": true, ...attributes };
  if (!card) return h("span", { ...common, "data-back": true });
  return h(
    "span",
    { ...common, "data-card": card, "data-colour": card[0], "--number": numberOf(card) },
    h("span", { class: "lc-index" }, h("b", {}, faceOf(card)), symbol(card[0])),
  );
}

/** A row of small cards that reads as their names. @param {string[]} cards */
export function cardRow(cards) {
  const label = cards.map(cardName).join(", ");
  const faces = cards.map((card) => cardFace(card));
  return h("div", { class: "lc-row", role: "img", "aria-label": label }, faces);
}
