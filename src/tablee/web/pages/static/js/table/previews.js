// The previews and the tracker of the position on the board, which come by a request of their own.

import { get } from "../api.js";

/** For this long after a move, the last figures may stay in sight, so that they don't blink. */
const GRACE = 400;
/** A request that has no answer after this long is given up, and made again. */
const PATIENCE = 10_000;
const FIRST_RETRY = 1000;
const LONGEST_RETRY = 15_000;

/** @param {number} delay @returns {Promise<null>} */
const after = (delay) => new Promise((resolve) => setTimeout(resolve, delay, null));

export class Previews {
  /** Null until those of the present position have come. @type {unknown} */
  current = null;
  /** Whether they were asked for only a moment ago. */
  coming = false;
  /** Goes up with each position, so that an answer for an earlier one can be ignored. */
  #asked = 0;

  /** @param {string} path the table's @param {() => void} onChange */
  constructor(path, onChange) {
    this.path = `${path}/previews`;
    this.onChange = onChange;
  }

  forget() {
    this.#asked++;
    [this.current, this.coming] = [null, false];
  }

  /** Ask until they come, or the position changes. Play goes on meanwhile. @param {number} ply */
  async fetch(ply) {
    this.forget();
    const asked = this.#asked;
    const wanted = () => asked === this.#asked;
    this.coming = true;
    after(GRACE).then(() => wanted() && this.coming && this.#settle(null));
    for (let wait = FIRST_RETRY; wanted(); wait = Math.min(2 * wait, LONGEST_RETRY)) {
      const answer = await Promise.race([get(this.path).catch(() => null), after(PATIENCE)]);
      if (!wanted()) return;
      if (answer?.ply === ply) return this.#settle(answer);
      // Jitter, so that clients whose requests failed together do not retry together.
      await after(wait * (0.5 + Math.random() / 2));
    }
  }

  /** @param {unknown} previews */
  #settle(previews) {
    [this.current, this.coming] = [previews, false];
    this.onChange();
  }
}
