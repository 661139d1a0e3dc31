// Setting up a position: choose a place, then tap its cards. A game's `setup.js` lays out the places.

import { announce, h } from "../dom.js";
import { _ } from "../i18n.js";

/** @import { Child } from "../dom.js" */
/** @import { PositionText } from "./position-text.js" */
/** @typedef {{face: (card: string) => Element, cardName: (card: string) => string}} Cards */
/**
 * What a game's `setup.js` exports. `HISTORY` names the fields that tell of earlier moves, which
 * no longer hold once a card is changed, and `DEPENDING` those that no longer hold with an option.
 * @typedef {Cards & {layout: (editor: Editor) => Child[], HISTORY: string[],
 *   DEPENDING: Record<string, string[] | undefined>,
 *   fitToPlayers?: (text: PositionText, players: number) => void}} Setup
 */
/** @typedef {{name: string, index: number, label: string}} Place */

export class Editor {
  /** @type {Place[]} */
  #places = [];
  #chosen = { name: "hand", index: 0 };

  /**
   * @param {PositionText} text @param {Setup} setup @param {{card: string, code: string}[]} deck
   * @param {Record<string, any>} options @param {() => void} changed
   */
  constructor(text, setup, deck, options, changed) {
    this.text = text;
    this.setup = setup;
    this.codes = deck.map(({ code }) => code);
    this.cardOf = new Map(deck.map(({ card, code }) => [code, card]));
    this.options = options;
    this.changed = changed;
  }

  layout() {
    this.#places = [];
    return this.setup.layout(this).flat();
  }

  /**
   * Somewhere that cards go. They are shown by colour, and in order unless they are `stacked`.
   * @param {string} name the field @param {string} label
   * @param {{index?: number, stacked?: boolean, short?: string}} [more] `short` is shown for the label.
   */
  place(name, label, { index = 0, stacked = false, short = label } = {}) {
    this.#places.push({ name, index, label });
    /** @param {string} code */
    const rank = (code) =>
      this.codes.findIndex((each) => (stacked ? each[0] === code[0] : each === code));
    const cards = this.cardsIn(name, index).toSorted((one, other) => rank(one) - rank(other));
    const names = cards.map((code) => this.nameOf(code)).join(", ") || _("no card");
    const attributes = {
      class: "place",
      "data-key": `${name}.${index}`,
      "aria-pressed": this.#isChosen({ name, index }),
      onclick: () => {
        this.#chosen = { name, index };
        this.changed();
      },
    };
    const faces = cards.map((code) => h("span", { class: "face" }, this.#face(code)));
    return h(
      "button",
      attributes,
      h("span", { class: "place-name", "aria-hidden": true }, short),
      h("span", { class: "place-cards", "aria-hidden": true }, faces),
      h("span", { class: "visually-hidden" }, _("{name}: {cards}", { name: label, cards: names })),
    );
  }

  /** The codes of the cards in a place, without any that this game's deck lacks. @param {string} name */
  cardsIn(name, index = 0) {
    return this.text.cards(name, index).filter((code) => this.cardOf.has(code));
  }

  /** @param {string} code */
  nameOf(code) {
    return this.setup.cardName(this.cardOf.get(code) ?? code);
  }

  /** @param {string} name @param {number} index @param {string} label @param {{usual: number, least?: number, most: number}} range */
  number(name, index, label, { usual, least = 0, most }) {
    /** @param {{target: HTMLInputElement}} event */
    const oninput = ({ target }) =>
      /^-?\d+$/.test(target.value) && this.#set(name, index, target.value);
    const value = this.text.get(name, index) || usual;
    const input = h("input", { type: "number", value, min: least, max: most, oninput });
    return h(
      "label",
      { class: "field", "data-key": `${name}.${index}` },
      h("span", {}, label),
      input,
    );
  }

  /** @param {string} name @param {number} index @param {string} label @param {string[][]} choices each a value and its label */
  choice(name, index, label, choices) {
    const now = this.text.get(name, index).toLowerCase();
    const options = choices.map(([value, words]) =>
      h("option", { value, "data-key": value, selected: value.toLowerCase() === now }, words),
    );
    /** @param {{target: HTMLSelectElement}} event */
    const onchange = ({ target }) => this.#set(name, index, target.value);
    const select = h("select", { onchange }, options);
    return h(
      "label",
      { class: "field", "data-key": `${name}.${index}` },
      h("span", {}, label),
      select,
    );
  }

  /** A box that puts a `mark` in an item, or takes it out. @param {string} name @param {number} index @param {string} mark @param {string} label */
  box(name, index, mark, label) {
    const now = this.text.get(name, index).toLowerCase();
    const checked = now.includes(mark.toLowerCase());
    const onchange = () =>
      this.#set(name, index, checked ? now.replace(mark.toLowerCase(), "") : now + mark);
    const input = h("input", { type: "checkbox", role: "switch", checked, onchange });
    return h("label", { class: "switch", "data-key": `${name}.${index}.${mark}` }, input, label);
  }

  /** The fields of a game that has several rounds, each worth `most` points at most. @param {number} least @param {number} most */
  rounds(least, most) {
    const count = this.options.rounds;
    const range = { usual: 0, least: least * count, most: most * count };
    const fields = [
      this.number("round", 0, _("Round"), { usual: 1, least: 1, most: count }),
      this.number("totals", 0, _("My earlier points"), range),
      this.number("totals", 1, _("Their earlier points"), range),
    ];
    return count > 1 && h("div", { class: "figures" }, fields);
  }

  /** The whole deck, a row for each colour. Call `layout` first. */
  deck() {
    const place = this.#places.find((each) => this.#isChosen(each)) ?? this.#places[0];
    const kinds = [...new Set(this.codes)];
    // A card with no number is a special one, and those share a row.
    const rowOf = (/** @type {string} */ code) => code.length > 1 && code[0];
    const rows = [...new Set(kinds.map(rowOf))].map((row) =>
      kinds.filter((code) => rowOf(code) === row),
    );
    const buttons = rows.map((row) =>
      h(
        "div",
        {},
        row.map((code) => this.#cardButton(code, place)),
      ),
    );
    const label = _("Tap the cards for: {place}", { place: place.label });
    return [h("legend", {}, label), buttons];
  }

  /** @param {string} code @param {Place} place */
  #cardButton(code, place) {
    const here = this.#count(code, [place]);
    const isTaken = !here && !this.#spare(code);
    const attributes = {
      class: "face",
      "data-key": code,
      "data-taken": isTaken && code.slice(1).replace("x", "×"),
      "aria-pressed": here > 0,
      "aria-label": isTaken
        ? _("{card}, placed elsewhere", { card: this.nameOf(code) })
        : this.nameOf(code),
      onclick: () => this.#tap(code, place),
    };
    return h("button", attributes, this.#face(code));
  }

  /** A tap adds a copy while any is spare, then takes them out again. The last copy is moved here. @param {string} code @param {Place} place */
  #tap(code, place) {
    /** @param {Place} where @param {(cards: string[]) => string[]} change */
    const edit = ({ name, index }, change) =>
      this.text.set(name, index, change(this.cardsIn(name, index)).join(""));
    const from =
      this.#spare(code) > 0
        ? null
        : this.#count(code, [place])
          ? place
          : this.#places.find((each) => this.#count(code, [each]));
    if (from === place) edit(place, (cards) => cards.filter((each) => each !== code));
    else {
      if (from) edit(from, (cards) => cards.toSpliced(cards.lastIndexOf(code), 1));
      if (from) announce(_("Taken from: {place}", { place: from.label }));
      edit(place, (cards) => [...cards, code]);
    }
    this.text.drop(this.setup.HISTORY);
    this.changed();
  }

  /** Take out the cards that the deck has lost with a change of options. Call `layout` first. */
  dropForeignCards() {
    for (const { name, index } of this.#places)
      this.text.set(name, index, this.cardsIn(name, index).join(""));
  }

  /** @param {string} name @param {number} index @param {string} value */
  #set(name, index, value) {
    this.text.set(name, index, value);
    this.changed();
  }

  /** @param {{name: string, index: number}} place */
  #isChosen({ name, index }) {
    return name === this.#chosen.name && index === this.#chosen.index;
  }

  /** @param {string} code @param {Place[]} places */
  #count(code, places) {
    const cards = places.flatMap(({ name, index }) => this.cardsIn(name, index));
    return cards.filter((each) => each === code).length;
  }

  /** @param {string} code */
  #spare(code) {
    return Math.max(
      0,
      this.codes.filter((each) => each === code).length - this.#count(code, this.#places),
    );
  }

  /** @param {string} code */
  #face(code) {
    return this.setup.face(this.cardOf.get(code) ?? code);
  }
}
