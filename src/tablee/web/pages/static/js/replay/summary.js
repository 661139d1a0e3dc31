// The review of one seat: its accuracy, what decided the game, its chart and its mistakes.

import { find, findAll, h, icon, render } from "../dom.js";
import { _, ngettext, percent } from "../i18n.js";
import { seatNames } from "../names.js";
import { OpenChart, OwnChart, cost } from "./chart.js";

/** @import { Comment, Commentary } from "../server.js" */
/** @import { Reviewed } from "./review.js" */
/** @typedef {{name: string, lesson: string | null, drill: string}} Kind */
/**
 * @typedef {object} Replay
 * @property {(ply: number) => void} seek
 * @property {(ply: number, seat: number, move: string) => void} study Point a move out on the board.
 * @property {() => void} reviewAgain
 */

export class Summary {
  #pane = find("#pane-review");
  #allHands = h("input", { type: "checkbox", role: "switch", onchange: () => this.#drawChart() });
  #figure = h("div");
  /** @type {OwnChart | OpenChart | undefined} */
  #chart;
  #seat = -1;
  #ply = 0;

  /**
   * @param {import("../table/types.js").Table} table
   * @param {{words: Record<string, string>, kinds: Record<string, Kind | undefined>}} page
   * @param {Reviewed} reviewed @param {Replay} replay
   */
  constructor(table, { words, kinds }, reviewed, replay) {
    this.table = table;
    this.words = words;
    this.kinds = kinds;
    this.reviewed = reviewed;
    this.replay = replay;
    this.names = seatNames(table.seats);
  }

  /** @param {number} seat @param {number} ply */
  show(seat, ply) {
    this.#ply = ply;
    if (seat !== this.#seat) {
      this.#seat = seat;
      const { commentary } = this.reviewed;
      // The chart keeps references to its elements, so `render` must not reuse old ones in their
      // place.
      render(this.#pane);
      render(this.#pane, commentary ? this.#parts(commentary) : this.#outdatedParts());
      this.#drawChart();
    }
    this.#chart?.mark(ply);
    for (const button of findAll(".mistakes button", this.#pane))
      button.ariaCurrent = String(Number(button.dataset.ply) === ply);
  }

  get #comments() {
    return this.reviewed.commentary?.comments.filter(({ seat }) => seat === this.#seat) ?? [];
  }

  /** @param {Commentary} commentary */
  #parts({ accuracy, verdicts, hurried }) {
    const [seat, comments, { id, seats, seat: own }] = [this.#seat, this.#comments, this.table];
    const name = h("h2", {}, h("bdi", {}, this.names[seat]));
    if (!comments.length) return [name, h("p", {}, _("No choice was made from this seat."))];
    const slips = slipList(comments, this.words, this.replay.study);
    const isMine = own !== null && seats[seat].player === seats[own].player;
    const practice = { class: "button primary", href: `/practice/mistakes?table=${id}` };
    const score = h("p", {}, _("Accuracy"), " ", h("b", {}, percent(accuracy[seat] / 100)));
    return [
      h("header", { class: "standing" }, name, score),
      h("p", { class: "verdict" }, verdicts[seat]),
      this.#figure,
      h("label", { class: "switch" }, this.#allHands, _("Chart with all hands known")),
      h("h3", {}, _("What could be better")),
      h("p", { class: "muted small" }, tally(comments)),
      isMine && slips && h("a", practice, icon("learn"), _("Learn from my mistakes")),
      slips,
      this.#kinds(isMine),
      h(
        "p",
        { class: "muted small" },
        _("A move is judged only by what its player could know. The expert’s accuracy is 100%."),
      ),
      comments.some(({ grade }) => grade === "unchecked") &&
        h(
          "p",
          { class: "notice small" },
          _(
            "An unchecked move may be a mistake. The accuracy counts a rough estimate of its loss.",
          ),
        ),
      hurried &&
        h(
          "p",
          { class: "notice small" },
          _("This game is very long, so each move got a shorter search than a hint does."),
        ),
    ];
  }

  /** The kinds of this seat's slips, the commonest first, each with where to work on it. @param {boolean} isMine */
  #kinds(isMine) {
    const made = this.#comments.flatMap(({ kind }) => (kind && this.kinds[kind]) || []);
    const count = (/** @type {Kind} */ kind) => made.filter((each) => each === kind).length;
    const rows = [...new Set(made)]
      .sort((one, other) => count(other) - count(one))
      .map((kind) =>
        h(
          "li",
          {},
          h("span", {}, `${kind.name} (${count(kind)})`),
          kind.lesson && h("a", { class: "button small", href: kind.lesson }, _("Lesson")),
          isMine && h("a", { class: "button small", href: kind.drill }, _("Drill")),
        ),
      );
    const list = h("ul", { class: "kinds plain-list" }, rows);
    return rows.length > 0 && h("div", {}, h("h3", {}, _("What to work on")), list);
  }

  #outdatedParts() {
    const again = { class: "button primary", onclick: this.replay.reviewAgain };
    const entries = this.reviewed.mistakes.map((mistake) => {
      const { ply, seat, cost } = mistake;
      const heading = _("Move {number} · {name}", { number: ply + 1, name: this.names[seat] });
      const row = { ...mistake, heading, figure: `−${percent(cost)}`, grade: "mistake" };
      return entry(row, this.words, this.replay.study);
    });
    return [
      h("p", {}, _("This review is of an older kind. A new one grades and explains each move.")),
      h("button", again, icon("chart"), _("Review it again")),
      this.#figure,
      h("ul", { class: "mistakes" }, entries),
    ];
  }

  #drawChart() {
    const [{ chances, commentary }, { seek }, comments] = [
      this.reviewed,
      this.replay,
      this.#comments,
    ];
    const isOwn = commentary && comments.length > 0 && !this.#allHands.checked;
    const moves = chances.length - 1;
    this.#chart = isOwn
      ? new OwnChart(comments, moves, commentary.last_chances[this.#seat], seek)
      : new OpenChart(chances, this.names, seek);
    const caption = isOwn
      ? _("Chance of winning, as this player saw it")
      : _("Chances of winning, with all hands known");
    const warning = _("Nobody at the table knew this much, so it may rise after a mistake.");
    this.#figure.replaceChildren(h("h3", {}, caption), this.#chart.element);
    if (!isOwn) this.#figure.append(h("p", { class: "muted small" }, warning));
    this.#chart.mark(this.#ply);
  }
}

/**
 * The slips among these comments, the worst first, if there are any.
 * @param {Comment[]} comments @param {Record<string, string>} words @param {Replay["study"]} study
 */
export function slipList(comments, words, study) {
  const slips = comments.filter(({ is_slip }) => is_slip).sort((a, b) => b.loss - a.loss);
  const entries = slips.map((slip) => {
    const heading = _("Move {number} · {grade}", { number: slip.ply + 1, grade: slip.label });
    const row = { ...slip, better: slip.choices[0].move, heading, figure: cost(slip) };
    return entry(row, words, study);
  });
  return entries.length > 0 && h("ul", { class: "mistakes" }, entries);
}

/**
 * @param {{ply: number, seat: number, move: string, better: string, heading: string,
 *   figure: string, grade: string}} row
 * @param {Record<string, string>} words @param {Replay["study"]} study
 */
function entry({ ply, seat, move, better, heading, figure, grade }, words, study) {
  const button = h(
    "button",
    { class: grade, "data-ply": ply, onclick: () => study(ply, seat, better) },
    h("b", {}, heading),
    h("b", { class: "figure" }, figure),
    h("span", { class: "muted" }, words[move] ?? move),
  );
  return h("li", {}, button);
}

/** @param {Comment[]} comments */
function tally(comments) {
  const count = (/** @type {string[]} */ ...grades) =>
    comments.filter(({ grade }) => grades.includes(grade)).length;
  /** @type {[number, (n: number) => string][]} */
  const parts = [
    [count("blunder"), (n) => ngettext("{n} blunder", "{n} blunders", n)],
    [count("mistake"), (n) => ngettext("{n} mistake", "{n} mistakes", n)],
    [count("inaccuracy"), (n) => ngettext("{n} inaccuracy", "{n} inaccuracies", n)],
    [count("put-off"), (n) => ngettext("{n} move put off", "{n} moves put off", n)],
    [count("unchecked"), (n) => ngettext("{n} unchecked move", "{n} unchecked moves", n)],
    [count("best", "good"), (n) => ngettext("{n} good move", "{n} good moves", n)],
  ];
  const said = parts.filter(([n]) => n).map(([n, say]) => say(n));
  const sound = count("best", "good") === comments.length;
  return sound ? _("No move cost much. Well played!") : said.join(" · ");
}
