// What the review says of the move that is about to be made: its grade, and the best few moves.

import { find, h, render } from "../dom.js";
import { _, language, likelihood } from "../i18n.js";
import { cost } from "./chart.js";

/** @import { Choice, Comment, Commentary } from "../server.js" */

/** The smallest phones, and those on their side, have room for the grade alone. */
export const tightScreen = matchMedia("(height < 30rem), (width < 22rem)");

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
    const { seat, move, label, is_slip, reason, choices } = comment;
    const other = choices.slice(1).find((choice) => choice.move === shown);
    if (other) {
      const figures = { chance: likelihood(other.chance / 100), lead: this.#lead(other) };
      const text = _("Chance of winning: {chance}. Final lead to expect: {lead}.", figures);
      return { title: `${other.rank}. ${this.words[other.move]}`, text };
    }
    const verdict = `${label} (${cost(comment)})`;
    const played = _("{name} chose “{move}”.", { name: this.names[seat], move: this.words[move] });
    if (!is_slip) return { title: verdict, text: `${played} ${reason ?? ""}` };
    const better = _("Better: {move}", { move: this.words[choices[0].move] });
    if (tightScreen.matches) return { title: verdict, text: `${played} ${better}. ${reason}` };
    const why = _("Why is the other better? {reason}", { reason: reason ?? "" });
    return { title: `${verdict}. ${better}`, text: `${played} ${why}` };
  }

  /** @param {number} ply @param {string | null} shown */
  show(ply, shown) {
    const comment = this.byPly.get(ply);
    if (!comment)
      return render(this.#pane, h("p", { class: "empty" }, _("There is no choice to make here.")));
    const { seat, move, choices, legal, label, reason, is_slip } = comment;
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
      reason && h("p", {}, is_slip ? _("Number 1 is better. {reason}", { reason }) : reason),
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
