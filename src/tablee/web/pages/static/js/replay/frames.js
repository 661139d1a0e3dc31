// Fetching a finished game's positions.

import { get } from "../api.js";
import { changed } from "../changes.js";

/** @typedef {{view: import("../board.js").View, hands: string[][]}} Frame */
/** @typedef {{first: Frame, changes: Record<string, any>[]}} Film */

/** @type {(frame: Frame, changes: Record<string, any>) => Frame} */
const nextFrame = changed;

/** The positions of a finished game. Each seat's come at once, as the changes from move to move. */
export class Frames {
  /** @type {Map<number, Promise<Film>>} */
  #films = new Map();
  /** @type {{film: Film, ply: number, frame: Frame} | null} */
  #last = null;

  /** @param {string} id */
  constructor(id) {
    this.path = `/parts/film/${id}`;
  }

  /** @param {number} ply @param {number} seat */
  async at(ply, seat) {
    const asked = this.#films.get(seat) ?? get(`${this.path}?seat=${seat}`);
    this.#films.set(seat, asked);
    asked.catch(() => this.#films.delete(seat));
    /** @type {Film} */
    const film = await asked;
    const last = this.#last;
    const from = last?.film === film && last.ply <= ply ? last : { ply: 0, frame: film.first };
    const frame = film.changes.slice(from.ply, ply).reduce(nextFrame, from.frame);
    this.#last = { film, ply, frame };
    return frame;
  }
}
