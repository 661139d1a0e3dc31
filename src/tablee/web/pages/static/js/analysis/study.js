// What the expert has said of one position so far: its evaluation, and any deeper look.

import { ApiError, post } from "../api.js";

/** @import { Deepened, MoveValue, ShownReason, Tally } from "../server.js" */

const [DEEPENED, ASKED_DEEPENED, DEALS_A_LOOK] = [5, 3, 2000];
const BUSY_PAUSE = 2000;

export class Study {
  /** The evaluation, with the moves that were asked about searched. @type {MoveValue[]} */
  #evaluated = [];
  /** @type {string[]} */
  #asked = [];
  /** @type {MoveValue[]} */
  #deepened = [];
  /** @type {Tally | null} */
  #tally = null;
  #lookedAt = "";
  /** @type {Map<string, ShownReason>} */
  #reasons = new Map();
  /** The deals at which the deeper look began and will end, while it runs. @type {{from: number, to: number} | null} */
  look = null;
  /** Why the expert has not answered yet, or cannot. */
  trouble = "";

  /** @param {string} position @param {() => boolean} isInSight @param {() => void} changed */
  constructor(position, isInSight, changed) {
    this.position = position;
    this.isInSight = isInSight;
    this.changed = changed;
  }

  /** Every move, best first. Empty until the expert has answered. */
  get values() {
    return replaced(this.#evaluated, this.#deepened);
  }

  get deals() {
    return this.#tally?.deals ?? 0;
  }

  /** Whether playouts could tell anything more. A solved gap has no error. */
  get canDeepen() {
    return this.#evaluated.some(({ error }) => error > 0);
  }

  /** @param {string | null} move one to search, however poor it looks */
  async evaluate(move) {
    const isNew = move !== null && !this.#asked.includes(move);
    if (this.#evaluated.length && !isNew) return;
    const answer = await this.#ask("/api/evaluations", { moves: isNew ? [move] : [] });
    if (!answer) return;
    const searched = this.#evaluated.filter((value) => this.#asked.includes(value.move));
    this.#evaluated = replaced(answer.values, searched);
    if (isNew && !this.#asked.includes(move)) this.#asked.push(move);
    this.changed();
  }

  /** @param {string} better @param {string} worse */
  reason(better, worse) {
    return this.#reasons.get(`${better}/${worse}`);
  }

  /** @param {string} better @param {string} worse */
  async explain(better, worse) {
    if (this.reason(better, worse)) return;
    const reason = await this.#ask("/parts/analysis/why", { better, worse });
    if (reason) this.#reasons.set(`${better}/${worse}`, reason);
    this.changed();
  }

  /** Play the best few moves out, with the last ones asked about. Each look doubles the last. */
  async lookDeeper() {
    const asked = this.#asked.slice(-ASKED_DEEPENED);
    const values = this.#evaluated.filter(({ move }, at) => at < DEEPENED || asked.includes(move));
    const moves = values.map(({ move }) => move).join();
    if (moves !== this.#lookedAt) [this.#tally, this.#lookedAt] = [null, moves];
    const look = (this.look = { from: this.deals, to: Math.max(DEALS_A_LOOK, 2 * this.deals) });
    this.changed();
    while (this.look === look && this.deals < look.to) {
      /** @type {Deepened | null} */
      const slice = await this.#ask("/parts/analysis/deeper", { values, tally: this.#tally });
      if (!slice || this.look !== look) break;
      [this.#deepened, this.#tally] = [slice.values, slice.tally];
      this.changed();
    }
    if (this.look === look) this.stop();
  }

  stop() {
    this.look = null;
    this.changed();
  }

  /** Wait out a busy expert. Null after a refusal, or once the player has moved on. @param {string} path @param {object} body */
  async #ask(path, body) {
    while (this.isInSight()) {
      try {
        const answer = await post(path, { position: this.position, ...body });
        this.trouble = "";
        return answer;
      } catch (error) {
        if (!(error instanceof ApiError)) throw error;
        this.trouble = error.message;
        this.changed();
        if (![0, 429, 503].includes(error.status)) break;
        await new Promise((resolve) => setTimeout(resolve, BUSY_PAUSE));
      }
    }
    return null;
  }
}

/** @param {MoveValue[]} values @param {MoveValue[]} better figures for some of the moves */
function replaced(values, better) {
  if (!better.length) return values;
  return values
    .map((value) => better.find(({ move }) => move === value.move) ?? value)
    .sort((one, other) => other.chance - one.chance);
}
