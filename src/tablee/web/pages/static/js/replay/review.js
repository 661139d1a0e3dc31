// Asking for a finished game's review, and waiting for it.

import { ApiError, get, post } from "../api.js";
import { find, h, icon, render } from "../dom.js";
import { _ } from "../i18n.js";

/** @typedef {{ply: number, seat: number, move: string, better: string, cost: number}} Mistake */
/** @typedef {{chances: number[][], mistakes: Mistake[], decisions?: unknown[]}} Result */
/** @typedef {{status: string, progress: number, review: Result | null}} Job */
/** @typedef {Result & {commentary: import("../server.js").Commentary | null}} Reviewed An ungraded one has no commentary. */

const POLL = 600;

export class Review {
  #pane = find("#pane-review");
  #request = 0;

  /**
   * @param {string} id the table's @param {(reviewed: Reviewed) => void} arrived
   * @param {(soFar: import("../server.js").Commentary) => Element | false} list Draws the slips.
   */
  constructor(id, arrived, list) {
    this.id = id;
    this.arrived = arrived;
    this.list = list;
    this.path = `/api/tables/${id}/review`;
    this.#follow(get(this.path));
  }

  start() {
    this.#showProgress(0);
    this.#follow(post(this.path));
  }

  /** @param {Promise<Job>} answer */
  async #follow(answer) {
    const mine = ++this.#request;
    try {
      const { status, progress, review } = await answer;
      const hasComments = review?.decisions || status === "running";
      const commentary = hasComments ? await get(`/parts/review/${this.id}`) : null;
      if (mine !== this.#request) return;
      if (review) this.arrived({ ...review, commentary });
      else if (status === "failed") this.#offer(_("The review could not be finished."));
      else if (status === "none")
        this.#offer(_("See how the chances swung, and which moves cost the most."));
      else {
        this.#showProgress(progress, commentary && this.list(commentary));
        setTimeout(() => mine === this.#request && this.#follow(get(this.path)), POLL);
      }
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      if (mine === this.#request) this.#offer(error.message);
    }
  }

  /** @param {string} text */
  #offer(text) {
    const button = h(
      "button",
      { class: "button primary", onclick: () => this.start() },
      icon("chart"),
      _("Review this game"),
    );
    render(this.#pane, h("div", { class: "stack empty" }, h("p", {}, text), button));
  }

  /** @param {number} progress @param {Element | false} [slips] those confirmed so far */
  #showProgress(progress, slips) {
    const bar = h("progress", { value: progress || null });
    const label = _("The expert is going over the game…");
    const heading = slips && h("h3", {}, _("Confirmed so far"));
    render(this.#pane, h("label", { class: "stack empty" }, label, bar), heading, slips);
  }
}
