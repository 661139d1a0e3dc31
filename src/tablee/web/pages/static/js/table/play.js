// The game as it is played: from each table that arrives to a scene on the board, and moves back.

import { get } from "../api.js";
import { find, toast } from "../dom.js";
import { _, percent } from "../i18n.js";
import { seatNames } from "../seats.js";
import { setNotice } from "../stage/notices.js";
import { aidsWanted, makeScene } from "../stage/stage.js";
import { Curtain } from "./curtain.js";

/** @typedef {import("./types.js").Table} Table */

/** What must differ between two tables for the board to need drawing again. @param {Table} table */
const positionOf = ({ view, legal, status }) =>
  JSON.stringify([view.seat, view.moves.length, view.moves.at(-1), legal, status]);

export class Play {
  #position = "";
  #names = "";
  /** @type {unknown} */
  #previews = null;
  /** @type {string | null} */
  #suggestion = null;
  #curtain = new Curtain(() => this.#draw(false));

  /** @param {import("../stage/stage.js").Stage} stage @param {import("./connection.js").Connection} connection */
  constructor(stage, connection) {
    this.stage = stage;
    this.connection = connection;
    stage.onMove((move) => connection.play(move));
    addEventListener("preferences", () => {
      if (!connection.table?.view || stage.board.scene?.aids === aidsWanted()) return;
      this.#previews = null;
      this.#draw(false);
      this.#fetchPreviews(connection.table);
    });
  }

  /** Resolves when the board has caught up. @param {Table} table @param {Table | null} before */
  async show(table, before) {
    const [position, names] = [positionOf(table), seatNames(table.seats).join()];
    const moved = position !== this.#position;
    if (!moved && names === this.#names) return;
    [this.#position, this.#names] = [position, names];
    if (moved) {
      this.#previews = null;
      this.#suggest(null);
      this.#fetchPreviews(table);
    }
    this.#curtain.follow(table, () => this.stage.board.logLines(this.#scene(table, false)));
    const steps = before?.view ? table.ply - before.ply : NaN;
    await this.#draw(steps === 0 || steps === 1);
  }

  /** @param {string | null} reason */
  refused(reason) {
    toast(reason ?? _("The game moved on before your move arrived."), "error");
    this.stage.board.refused();
    if (this.connection.table?.view) this.#draw(false);
  }

  async hint() {
    const position = this.#position;
    const { move, description, reason, chance } = await this.connection.ask("hint");
    if (position !== this.#position) return;
    const odds =
      chance == null ? "" : _("Chance of winning: {chance}.", { chance: percent(chance) });
    const text = [reason === description ? "" : reason, odds].join(" ");
    this.#suggest(move);
    const dismiss = () => {
      this.#suggest(null);
      this.#draw(true);
    };
    setNotice("hint", {
      title: description,
      text,
      actions: [{ label: _("Got it"), run: dismiss }],
    });
    this.#draw(true);
  }

  /** @param {string | null} move */
  #suggest(move) {
    this.#suggestion = move;
    if (!move) setNotice("hint");
  }

  /** @param {Table} table */
  async #fetchPreviews(table) {
    if (!aidsWanted() || table.seat === null || table.status !== "playing") return;
    const position = this.#position;
    // Play goes on without aids if they fail.
    const previews = await get(`${this.connection.path}/previews`).catch(() => null);
    if (position !== this.#position || previews?.ply !== table.ply || !aidsWanted()) return;
    this.#previews = previews;
    this.#draw(true);
  }

  /** @param {Table} table @param {boolean} animate */
  #scene({ view, options, legal, seats, status }, animate) {
    const names = seatNames(seats).map((name) => ({ name }));
    const aids = { previews: this.#previews, suggestion: this.#suggestion };
    return makeScene({
      view,
      options,
      legal,
      seats: names,
      ...aids,
      live: status !== "aborted",
      animate,
    });
  }

  /** @param {boolean} animate */
  async #draw(animate) {
    const { table, pending } = this.connection;
    // The board already shows a pending move, and a redraw would undo that.
    if (!table || pending || this.#curtain.closed) return;
    find("#board").hidden = false;
    await this.stage.show(this.#scene(table, animate));
  }
}
