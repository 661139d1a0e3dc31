// The game's pieces as elements. They are only pictures: whoever uses one gives it a label.

import { h, loadSymbols, svg } from "/static/js/dom.js";
import { _, signed } from "/static/js/i18n.js";

await loadSymbols(new URL("art.svg", import.meta.url));

export const COLOURS = ["B", "G", "R", "Y"];
export const NUMBERS = Array.from({ length: 13 }, (unused, index) => index + 1);

/** @param {string} card */
export const numberOf = (card) => Number(card.slice(1));
/** @param {string} card */
export const isNumbered = (card) => COLOURS.includes(card[0]);
/** A colour, `vortex` or `freeze`. @param {string} card */
const suitOf = (card) => (isNumbered(card) ? card[0] : card);

/** Symbols from art.svg, one over another. @param {...string} names */
export function art(...names) {
  const layers = names.map((name) => svg("use", { href: `#ts-${name}` }));
  return svg("svg", { class: `ts-art ts-art-${names[0]}`, "aria-hidden": true }, layers);
}

/** A card, which fills the box that it is put in. @param {string} card */
export function face(card) {
  const suit = suitOf(card);
  const emblem = numberOf(card) === 13 ? "singularity" : suit;
  return h(
    "span",
    { class: "ts-card", "data-suit": suit, "aria-hidden": true },
    isNumbered(card)
      ? [h("b", {}, numberOf(card)), h("i", {}, art(suit))]
      : h("small", {}, card === "vortex" ? _("Vortex") : _("Freeze")),
    h("span", { class: "ts-emblem" }, art("dial"), art(emblem)),
  );
}

/** A card as small as a word. @param {string} card @param {string} label */
export function chip(card, label) {
  return h(
    "span",
    { class: "ts-chip", "data-suit": suitOf(card), role: "img", "aria-label": label },
    art(suitOf(card)),
    isNumbered(card) && numberOf(card),
  );
}

/** @param {number} seat @param {import("/static/js/dom.js").Attributes} [attributes] */
export function meeple(seat, attributes = {}) {
  const marks = { class: "ts-meeple", "data-meeple": seat, "--suit": `var(--seat-${seat})` };
  return h("span", { ...marks, ...attributes }, art("meeple", `mark-${seat}`));
}

/**
 * The meeples that stand in one place.
 * @param {{meeples: string[], seat: number | null}} view @param {string} place
 */
export function huddle(view, place) {
  const seats = seatsAt(view, place);
  return h(
    "span",
    { class: "ts-huddle", "data-count": seats.length },
    seats.map((seat) =>
      meeple(seat, {
        "data-key": `meeple-${seat}`,
        "data-mine": seat === view.seat,
        "data-drag": seat === view.seat && "meeple",
      }),
    ),
  );
}

/** @param {{meeples: string[]}} view @param {string} place */
export function seatsAt(view, place) {
  return view.meeples.flatMap((at, seat) => (at === place ? [seat] : []));
}

/** A gain or a loss. @param {{crystals?: number, tokens?: number}} change */
export function amounts({ crystals, tokens }) {
  return Object.entries({ crystal: crystals, token: tokens }).flatMap(([name, amount]) =>
    amount ? [h("span", { class: "ts-amount" }, signed(amount), art(name))] : [],
  );
}
