import { get } from "../api.js";

/** @typedef {{view: import("../board.js").View, hands: string[][]}} Frame */

/** The positions of a finished game, fetched a stretch at a time. */
export class Frames {
  /** @type {Map<string, Promise<{frames: Frame[]}>>} */
  #stretches = new Map();

  /** @param {string} id @param {number} stretch how many positions come at once */
  constructor(id, stretch) {
    this.path = `/api/tables/${id}/frames`;
    this.stretch = stretch;
  }

  /** @param {number} ply @param {number} seat */
  async at(ply, seat) {
    const offset = ply % this.stretch;
    const address = `${this.path}?seat=${seat}&first=${ply - offset}`;
    const stretch = this.#stretches.get(address) ?? get(address);
    this.#stretches.set(address, stretch);
    stretch.catch(() => this.#stretches.delete(address));
    return (await stretch).frames[offset];
  }
}
