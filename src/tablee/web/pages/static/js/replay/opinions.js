// What a review does not store, and the expert is asked for once a player stops at a move.

import { ApiError, get } from "../api.js";

/** @import { Opinion } from "../server.js" */

const PAUSE = 400;

export class Opinions {
  /** By ply. @type {Map<number, Opinion>} */
  #known = new Map();
  #timer = 0;

  /** @param {string} id the table's */
  constructor(id) {
    this.path = `/parts/review/${id}`;
  }

  /** What is known. With `arrived`, anything else is asked for. @param {number} ply @param {(() => void) | null} arrived */
  at(ply, arrived) {
    clearTimeout(this.#timer);
    if (arrived && !this.#known.has(ply))
      this.#timer = setTimeout(() => this.#ask(ply, arrived), PAUSE);
    return this.#known.get(ply);
  }

  /** @param {number} ply @param {() => void} arrived */
  async #ask(ply, arrived) {
    try {
      /** @type {Opinion} */
      const opinion = await get(`${this.path}/${ply}`);
      if (!opinion.reason) return;
      this.#known.set(ply, opinion);
      arrived();
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
    }
  }
}
