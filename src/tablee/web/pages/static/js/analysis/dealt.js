// The dialog in which a card that was dealt at random is swapped for the one that really came.

import { guarded } from "../api.js";
import { find, h, render } from "../dom.js";
import { _ } from "../i18n.js";

/** @import { Dealt } from "../server.js" */
/** @import { Cards } from "./editor.js" */

export class DealtCards {
  #box = find("#dealt-cards");
  /** @type {{seat: number, card: string} | null} */
  #chosen = null;

  /**
   * @param {Cards} cards @param {{name: string}[]} seats
   * @param {(swap: import("./tree.js").Swap) => Promise<unknown>} swap
   */
  constructor(cards, seats, swap) {
    this.cards = cards;
    this.seats = seats;
    this.swap = guarded(swap);
  }

  /** @param {Dealt[]} hands */
  show(hands) {
    const chosen = this.#chosen;
    const hand = hands.find(({ seat }) => seat === chosen?.seat) ?? hands[0];
    if (!hand) return render(this.#box);
    const dealt = chosen && hand.cards.includes(chosen.card) ? chosen.card : hand.cards[0];
    const rows = hands.map(({ seat, cards }) =>
      this.#group(
        _("Dealt to {name}", { name: this.seats[seat].name }),
        cards.map((card, at) => {
          const isChosen = seat === hand.seat && at === cards.indexOf(dealt);
          const onclick = () => {
            this.#chosen = { seat, card };
            this.show(hands);
          };
          return this.#button(card, { "aria-pressed": isChosen, onclick });
        }),
      ),
    );
    const others = hand.others.map((wanted) => {
      const onclick = () => {
        this.#chosen = { seat: hand.seat, card: wanted };
        this.swap({ seat: hand.seat, dealt, wanted });
      };
      return wanted !== dealt && this.#button(wanted, { "data-wanted": wanted, onclick });
    });
    const label = _("Swap “{card}” for:", { card: this.cards.cardName(dealt) });
    render(this.#box, rows, this.#group(label, others));
  }

  /** @param {string} label @param {import("../dom.js").Leaf[]} buttons */
  #group(label, buttons) {
    return h("fieldset", {}, h("legend", {}, label), h("div", { class: "card-buttons" }, buttons));
  }

  /** @param {string} card @param {import("../dom.js").Attributes} attributes */
  #button(card, attributes) {
    const named = { class: "face", "aria-label": this.cards.cardName(card), ...attributes };
    return h("button", named, this.cards.face(card));
  }
}
