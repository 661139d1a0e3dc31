// What the review says of the move that is about to be made: its grade, and the best few moves.

import { find, h, render } from "../dom.js";
import { _, language, likelihood } from "../i18n.js";
import { tightScreen } from "../stage/notices.js";
import { cost } from "./chart.js";

/** @import { Choice, Comment, Commentary } from "../server.js" */

export class Comments {
  #pane = find("#pane-choices");

  /**
   * @param {Commentary} commentary @param {Record<string, string>} words @param {string[]} names
   * @param {(ply: number, seat: number, move: string) => void} study
   */
  constructor({ comments, digits }, words, names, study) {
    this.byPly = new Map(comments.map((comment) => [comment.ply, comment]));
    this.words = words;
    this.names = names;
    this.study = study;
    this.leads = new Intl.NumberFormat(language, {
      minimumFractionDigits: digits,
      signDisplay: "exceptZero",
    });
  }

  /**
   * The text of the board's notice. `shown` is the move that the board points out, if any.
   * @param {Comment} comment @param {string | null} shown
   */
  notice(comment, shown) {
    const { seat, move, label, is_slip, reason, marks, choices } = comment;
    const name = this.names[seat];
    const other = choices.slice(1).find((choice) => choice.move === shown);
    if (other) {
      const figures = { name, chance: likelihood(other.chance / 100) };
      const text = _("{name}’s chance of winning: {chance}.", figures);
      return { title: `${other.rank}. ${this.words[other.move]}`, text };
    }
    const verdict = _("{name}: {move} ({chance})", { name, move: label, chance: cost(comment) });
    const played = _("{name} chose “{move}”.", { name, move: this.words[move] });
    if (!is_slip) return { title: verdict, text: `${played} ${reason ?? ""}`, marks };
    const better = _("Better: {move}", { move: this.words[choices[0].move] });
    // A reason that is measured begins by naming the move that was made.
    const text = marks.length ? (reason ?? "") : `${played} ${reason ?? ""}`;
    if (tightScreen.matches) return { title: verdict, text: `${better}. ${text}`, marks };
    return { title: `${verdict}. ${better}`, text, marks };
  }

  /** @param {Comment | undefined} comment @param {string | null} shown @param {boolean} isOpenEnd */
  show(comment, shown, isOpenEnd) {
    const nothing = isOpenEnd
      ? _("The game stops here, unfinished.")
      : _("No move is judged here.");
    if (!comment) return render(this.#pane, h("p", { class: "empty" }, nothing));
    const { ply, seat, move, choices, legal, label, reason } = comment;
    const rank = choices.find((choice) => choice.move === move)?.rank ?? 1;
    const heading = _("Move {number} · {name}", { number: ply + 1, name: this.names[seat] });
    const columns = [_("Chance"), _("Lead")].map((text) => h("span", {}, text));
    render(
      this.#pane,
      h("h2", {}, heading),
      h(
        "p",
        {},
        _("{grade}: number {rank} of {legal} possible moves.", { grade: label, rank, legal }),
      ),
      reason && h("p", {}, reason),
      h("p", { class: "columns", "aria-hidden": true }, columns),
      h(
        "ul",
        { class: "choices" },
        choices.map((choice) => this.#choice(comment, choice, shown)),
      ),
      h(
        "p",
        { class: "muted small" },
        _("The chance of winning after each move, and the final lead to expect."),
      ),
    );
  }

  /** @param {Comment} comment @param {Choice} choice @param {string | null} shown */
  #choice({ ply, seat, move }, choice, shown) {
    const attributes = {
      "aria-current": choice.move === shown,
      onclick: () => this.study(ply, seat, choice.move),
    };
    const mark = choice.move === move && h("span", { class: "badge accent" }, _("played"));
    const button = h(
      "button",
      attributes,
      h("b", {}, choice.rank),
      h("span", {}, this.words[choice.move], " ", mark),
      h("b", { class: "figure" }, likelihood(choice.chance / 100)),
      h("span", { class: "figure" }, this.#lead(choice)),
    );
    return h("li", {}, button);
  }

  /** @param {Choice} choice */
  #lead({ lead }) {
    return this.leads.format(lead).replace("-", "−");
  }
}
