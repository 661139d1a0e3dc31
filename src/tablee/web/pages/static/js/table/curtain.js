// Pass and play: the next player's hand is not drawn until they ask for it.

import { fill, find, h } from "../dom.js";
import { _ } from "../i18n.js";
import { seatNames } from "../seats.js";

const LINES_RECALLED = 3;

export class Curtain {
  #element = find("#curtain");
  #button = find("#curtain button");
  /** @type {number | null} */
  #seat = null;

  /** @param {() => void} onLift */
  constructor(onLift) {
    this.#button.addEventListener("click", () => {
      this.#close(false);
      onLift();
      find("#board").focus();
    });
  }

  get closed() {
    return !this.#element.hidden;
  }

  /**
   * @param {import("./types.js").Table} table
   * @param {() => import("../board.js").LogLine[]} log
   */
  follow(table, log) {
    if (!table.hotseat || table.status !== "playing" || table.seat === null)
      return this.#close(false);
    if (table.seat === this.#seat) return;
    this.#seat = table.seat;
    const name = seatNames(table.seats)[table.seat];
    fill(find("#curtain h2"), _("Pass the device to {name}", { name }));
    fill(
      find("#curtain ul"),
      log()
        .slice(-LINES_RECALLED)
        .map(({ text }) => h("li", {}, text)),
    );
    this.#close(true);
    this.#button.focus();
  }

  /** @param {boolean} closed */
  #close(closed) {
    this.#element.hidden = !closed;
    if (!closed) return;
    find("#board").hidden = true;
    fill(find("#pane-cards"));
  }
}
