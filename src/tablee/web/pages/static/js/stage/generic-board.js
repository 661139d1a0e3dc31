// The board of a game that has none of its own: its view, field by field, and its legal moves.

import { seatPlate } from "../board.js";
import { StepBoard } from "../kit/step-board.js";
import { h, pageData } from "../dom.js";
import { _, points } from "../i18n.js";

/** @typedef {import("../board.js").Scene} Scene */

const COMMON_FIELDS = ["seat", "turn", "legal", "moves", "scores", "winners", "left", "hand"];

/** @type {Record<string, string | undefined>} */
const words = pageData().words;

/** @param {string} move */
const inWords = (move) => words[move] ?? move;

/** @param {string} field */
const label = (field) => field.replaceAll("_", " ").replace(/^./, (first) => first.toUpperCase());

/** Any JSON value. Short strings are taken for cards. @param {unknown} value @returns {HTMLElement} */
function picture(value) {
  if (value == null || (Array.isArray(value) && !value.length)) return h("span", {}, "—");
  if (Array.isArray(value))
    return h(
      "ul",
      {},
      value.map((item) => h("li", {}, picture(item))),
    );
  if (typeof value === "object") return fields(Object.entries(value));
  if (typeof value === "boolean") return h("b", {}, value ? _("Yes") : _("No"));
  if (typeof value === "number") return h("b", {}, points(value));
  return h("span", { class: String(value).length <= 8 ? "plain-card" : null }, String(value));
}

/** @param {[string, unknown][]} entries */
function fields(entries) {
  const items = entries.map(([name, value]) =>
    h("div", {}, h("dt", {}, label(name)), h("dd", {}, picture(value))),
  );
  return h("dl", {}, items);
}

export default class GenericBoard extends StepBoard {
  connectedCallback() {
    this.className = "generic";
  }

  /** @param {Scene} scene */
  layout(scene) {
    const { view, hands } = scene;
    const hand = Reflect.get(view, "hand");
    const players = view.scores.map((score, seat) =>
      h("li", {}, seatPlate(seat), h("b", {}, points(score)), hands && picture(hands[seat])),
    );
    const own = Object.entries(view).filter(([name]) => !COMMON_FIELDS.includes(name));
    return [
      h("ul", { class: "players", "aria-label": _("Players") }, players),
      h("section", { class: "fields", tabindex: 0, "aria-label": _("On the table") }, fields(own)),
      !hands &&
        hand?.length > 0 &&
        h("section", { class: "hand", "aria-label": _("Your hand") }, picture(hand)),
      h("p", { class: "prompt", "data-notices": "free" }, h("span", {}, this.#prompt(scene))),
      h("div", { class: "moves" }, this.#moves(scene)),
    ];
  }

  /** @param {Scene} scene */
  #prompt({ view, legal, seats }) {
    if (view.winners) return _("The game is over.");
    return legal.length
      ? _("Choose a move")
      : _("Waiting for {name}…", { name: seats[view.turn].name });
  }

  /** @param {Scene} scene */
  #moves({ legal, suggestion }) {
    const shown = suggestion && !legal.includes(suggestion) ? [suggestion] : legal;
    return shown.map((move) => {
      const className = move === suggestion ? "button primary" : "button";
      return h(
        "button",
        {
          class: className,
          "data-move": move,
          "data-choose": move,
          "aria-disabled": !this.draft.with(move),
        },
        inWords(move),
      );
    });
  }

  /** @param {Scene} scene */
  logLines({ view }) {
    return view.moves.map((move, ply) => ({ ply, seat: null, text: inWords(move) }));
  }
}
