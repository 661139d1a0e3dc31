// <splicers-picture>: a position on the rules page, drawn with the board's own pieces.
// Its data attributes list cards: `cards` (on the table), `meeples` (one a seat), `slots` (about to
// be played), and the marks `ready`, `doomed` and `aligned`. `frozen` lists colours. `hand` shows
// cards alone, with no timeline.

import { h, render } from "/static/js/dom.js";
import { COLOURS, face } from "./pieces.js";
import { sky } from "./sky.js";

const MARKS = ["ready", "doomed", "aligned"];

class Picture extends HTMLElement {
  connectedCallback() {
    const hand = this.#list("hand").map((card) => h("span", { class: "ts-shown" }, face(card)));
    render(this, hand.length ? hand : this.#sky());
  }

  #sky() {
    const [cards, slots] = [this.#list("cards"), this.#list("slots")];
    const colours = COLOURS.filter((colour) => [...cards, ...slots].some(([c]) => c === colour));
    const timelines = colours.map((colour) => ({
      colour,
      cards: cards.filter((card) => card[0] === colour),
      freezes: this.#list("frozen").includes(colour) ? [0] : [],
    }));
    const position = { timelines, meeples: this.#list("meeples"), seat: 0 };
    /** @param {string} card */
    const marks = (card) =>
      Object.fromEntries(MARKS.map((mark) => [`data-${mark}`, this.#list(mark).includes(card)]));
    return sky(position, {
      slots,
      colours,
      place: (card, attributes, ...content) =>
        h("span", { ...attributes, ...marks(card) }, ...content),
    });
  }

  /** @param {string} name */
  #list(name) {
    return this.dataset[name]?.split(" ") ?? [];
  }
}

customElements.define("splicers-picture", Picture);
