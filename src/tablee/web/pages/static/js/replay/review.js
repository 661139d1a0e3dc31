// The review of a finished game: winning chances, the costliest moves, and luck against choices.

import { ApiError, get, post } from "../api.js";
import { find, h, icon, render } from "../dom.js";
import { _, percent, signed } from "../i18n.js";
import { seatNames } from "../names.js";
import { avatar } from "../seats.js";
import { Chart } from "./chart.js";

/** @typedef {{ply: number, seat: number, move: string, better: string, cost: number}} Mistake */
/** @typedef {{chances: number[][], mistakes: Mistake[], seats: {luck: number, choices: number, gifts: number}[]}} Result */
/** @typedef {{status: string, progress: number, review: Result | null}} Job */

const POLL = 600;

export class Review {
  #pane = find("#pane-review");
  /** @type {Chart | undefined} */
  #chart;
  #ply = 0;
  #request = 0;

  /**
   * @param {import("../table/types.js").Table} table @param {Record<string, string>} words
   * @param {{seek: (ply: number) => void, study: (mistake: Mistake) => void}} replay
   */
  constructor(table, words, replay) {
    this.table = table;
    this.words = words;
    this.replay = replay;
    this.names = seatNames(table.seats);
    this.path = `/api/tables/${table.id}/review`;
    this.#follow(get(this.path));
  }

  start() {
    this.#showProgress({ status: "queued", progress: 0, review: null });
    this.#follow(post(this.path));
  }

  /** @param {number} ply */
  mark(ply) {
    this.#ply = ply;
    this.#chart?.mark(ply);
  }

  /** @param {Promise<Job>} answer */
  async #follow(answer) {
    const mine = ++this.#request;
    const job = await answer.catch((error) =>
      error instanceof ApiError ? error : Promise.reject(error),
    );
    if (mine !== this.#request) return;
    if (job instanceof ApiError) this.#offer(job.message);
    else if (job.review) this.#show(job.review);
    else if (job.status === "failed") this.#offer(_("The review could not be finished."));
    else if (job.status === "none")
      this.#offer(_("See how the chances swung, and which moves cost the most."));
    else {
      this.#showProgress(job);
      setTimeout(() => mine === this.#request && this.#follow(get(this.path)), POLL);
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

  /** @param {Job} job */
  #showProgress({ progress }) {
    const bar = h("progress", { value: progress || null });
    const label = _("The expert is going over the game…");
    render(this.#pane, h("label", { class: "stack empty" }, label, bar));
  }

  /** @param {Result} result */
  #show({ chances, mistakes, seats }) {
    this.#chart = new Chart(chances, mistakes, this.names, this.replay.seek);
    this.#chart.mark(this.#ply);
    // The chart keeps hold of its own elements, so none that is there may stand in for them.
    render(this.#pane);
    render(
      this.#pane,
      h("h2", {}, _("Chances of winning")),
      this.#chart.element,
      h("h2", {}, _("Costliest moves")),
      mistakes.length
        ? h(
            "ul",
            { class: "mistakes" },
            mistakes.map((mistake) => this.#mistake(mistake)),
          )
        : h("p", { class: "muted" }, _("No move cost much. Well played!")),
      h("h2", {}, _("Luck or choices?")),
      this.#swings(seats),
      h(
        "p",
        { class: "muted small" },
        _("In points of winning chance. A move is judged only by what its player could know."),
      ),
    );
  }

  /** @param {Mistake} mistake */
  #mistake(mistake) {
    const { seat, ply, move, cost } = mistake;
    const heading = _("Move {number} · {name}", { number: ply + 1, name: this.names[seat] });
    const button = h(
      "button",
      { onclick: () => this.replay.study(mistake) },
      avatar(this.table.seats[seat], seat, this.names[seat]),
      h(
        "span",
        { class: "grow" },
        h("b", {}, heading),
        h("span", { class: "muted" }, this.words[move] ?? move),
      ),
      h("b", { class: "bad" }, `−${percent(cost)}`),
    );
    return h("li", {}, button);
  }

  /** @param {Result["seats"]} swings */
  #swings(swings) {
    const cell = (/** @type {number} */ swing) =>
      h("td", { class: "number" }, signed(Math.round(100 * swing)));
    const headings = [_("Draws"), _("Own choices"), _("Others’ slips")].map((text) =>
      h("th", { scope: "col", class: "number" }, text),
    );
    const rows = swings.map(({ luck, choices, gifts }, seat) =>
      h(
        "tr",
        {},
        h("th", { scope: "row" }, h("bdi", {}, this.names[seat])),
        [luck, choices, gifts].map(cell),
      ),
    );
    const head = h("tr", {}, h("th", { scope: "col" }, _("Player")), headings);
    return h("table", { class: "swings" }, h("thead", {}, head), h("tbody", {}, rows));
  }
}
