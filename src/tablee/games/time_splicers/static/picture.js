// <splicers-picture>: a position on the rules page, drawn with the board's own pieces.
// Its data attributes list cards: `cards` (on the table), `meeples` (one a seat), `slots` (about to
// be played), and the marks `ready`, `doomed` and `aligned`. `frozen` lists colours. `hand` shows
// cards alone, with no timeline.

import { fill, findAll, h } from "/static/js/dom.js";
import { COLOURS, face } from "./pieces.js";
import { sky } from "./sky.js";

class Picture extends HTMLElement {
  connectedCallback() {
    const hand = this.#list("hand").map((card) => h("span", { class: "ts-shown" }, face(card)));
    fill(this, hand.length ? hand : this.#sky());
  }

  #sky() {
    const [cards, slots] = [this.#list("cards"), this.#list("slots")];
    const colours = COLOURS.filter((colour) => [...cards, ...slots].some(([c]) => c === colour));
    const timelines = colours.map((colour) => ({
      colour,
      cards: cards.filter((card) => card[0] === colour),
      freezes: this.#list("frozen").includes(colour) ? [0] : [],
    }));
    const position = { timelines, meeples: this.#list("meeples"), seat: 0, hand: slots };
    const grid = sky(position, "span", colours);
    for (const cell of findAll(".ts-cell", grid)) {
      cell.hidden = false;
      for (const mark of ["ready", "doomed", "aligned"]) {
        cell.toggleAttribute(`data-${mark}`, this.#list(mark).includes(cell.dataset.place ?? ""));
      }
    }
    return grid;
  }

  /** @param {string} name */
  #list(name) {
    return this.dataset[name]?.split(" ") ?? [];
  }
}

customElements.define("splicers-picture", Picture);
