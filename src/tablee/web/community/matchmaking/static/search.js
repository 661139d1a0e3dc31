// One search for a game: asking the site until it gives a table, or the player stops.

import { ApiError, api, post } from "/static/js/api.js";
import { onEvent } from "/static/js/stream.js";
import { SearchDialog } from "./search-dialog.js";

/** @typedef {{game: string, preset: string | null, players: number, pace: unknown, rated: boolean}} Wish */
/** @typedef {{wish: Wish, seekers: number, differences: Record<string, string>}} Offer */
/** @typedef {{wish: Wish, summary: string, guest: boolean, note?: string}} Request */
/**
 * @typedef {object} Progress
 * @property {string | null} table
 * @property {number} waited
 * @property {number} seekers
 * @property {boolean} offer_bot
 * @property {number} bot_after
 * @property {Record<string, unknown>} options
 * @property {Offer[]} offers
 */

const ASK_EVERY = 2000;
const MOST_ALSO = 5;
/** Out of reach, too busy or restarting: the search outlasts these. */
const PASSING = [0, 429, 503];

export class Search {
  // Not `randomUUID`, which plain HTTP lacks.
  #id = crypto.getRandomValues(new Uint32Array(3)).join("-");
  /** @type {Offer[]} */
  #accepted = [];
  #options = {};
  #withBots = false;
  #wake = () => {};

  /** @param {Request} request */
  constructor(request) {
    const { game, preset, players, pace, rated } = request.wish;
    this.wish = { game, preset, players, pace, rated };
    this.dialog = new SearchDialog(request, {
      accept: (offer) => {
        this.#accepted = [...this.#accepted, offer].slice(-MOST_ALSO);
        this.dialog.showAccepted(this.#accepted);
        this.#wake();
      },
      playBots: () => {
        this.#withBots = true;
        this.#wake();
      },
      closed: () => this.#wake(),
    });
  }

  /** @returns {Promise<string | null>} the table to go to, or null if the player gave up */
  async run() {
    const own = `/api/match?search=${this.#id}`;
    const stopListening = onEvent(({ type }) => type === "table" && this.#wake());
    const leave = () => fetch(own, { method: "DELETE", keepalive: true });
    addEventListener("pagehide", leave);
    try {
      // One request at a time, so that no late one can start the search again after it has ended.
      while (this.dialog.open && !this.#withBots) {
        const woken = new Promise((resolve) => {
          this.#wake = () => resolve(null);
          setTimeout(resolve, ASK_EVERY);
        });
        const table = await this.#ask();
        if (table) return table;
        await woken;
      }
      const { table } = await api("DELETE", own);
      return table ?? (this.#withBots ? await this.#seatBots() : null);
    } finally {
      stopListening();
      removeEventListener("pagehide", leave);
      this.dialog.close();
    }
  }

  async #ask() {
    const also = this.#accepted.map(({ wish }) => wish);
    try {
      /** @type {Progress} */
      const progress = await api("PUT", "/api/match", { ...this.wish, search: this.#id, also });
      this.#options = progress.options;
      if (!progress.table) this.dialog.show(progress);
      return progress.table;
    } catch (error) {
      if (!(error instanceof ApiError && PASSING.includes(error.status))) throw error;
      this.dialog.showTrouble(error.message);
      return null;
    }
  }

  async #seatBots() {
    const { game, players, pace } = this.wish;
    const seats = ["me", ...Array(players - 1).fill("bot:medium")];
    return (await post("/api/tables", { game, options: this.#options, pace, seats })).id;
  }
}
