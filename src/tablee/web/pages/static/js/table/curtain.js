// Pass and play: no hand is drawn until its holder asks for it.

import { find, h, render } from "../dom.js";
import { _ } from "../i18n.js";
import { seatNames } from "../names.js";
import { openCard } from "../seats.js";

/** @import { Table } from "./types.js" */

const MOST_LINES = 10;

export class Curtain {
  #element = find("#curtain");
  #button = find("#lift");
  /** The seat whose hand the curtain hides, or that last lifted it. @type {number | null} */
  #seat = null;

  /** @param {() => void} onLift */
  constructor(onLift) {
    this.#button.addEventListener("click", () => {
      this.#element.hidden = true;
      onLift();
      find("#board").focus();
    });
    find("#name-players").addEventListener("click", () => openCard(this.#seat ?? 0));
  }

  get closed() {
    return !this.#element.hidden;
  }

  /** Whose hand is in sight, if anyone's. */
  get holder() {
    return this.closed ? null : this.#seat;
  }

  /** Show the board to everyone. The next hand gets a curtain, whoever's it is. */
  open() {
    this.#seat = null;
    this.#element.hidden = true;
  }

  /**
   * Lower the curtain, unless this seat has already lifted it.
   * @param {Table} table @param {import("../board.js").LogLine[]} log
   */
  guard(table, log) {
    const name = seatNames(table.seats)[table.seat ?? 0];
    render(find("#curtain h2"), _("Pass the device to {name}", { name }));
    render(
      find("#curtain ul"),
      log
        .slice(log.findLastIndex(({ seat }) => seat === table.seat) + 1)
        .slice(-MOST_LINES)
        .map(({ text }) => h("li", {}, text)),
    );
    if (table.seat === this.#seat) return;
    this.#seat = table.seat;
    this.#element.hidden = false;
    this.#button.focus();
  }
}
