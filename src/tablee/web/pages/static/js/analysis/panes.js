// Beside the analysis board: every move ranked, and the lines that have been tried.

import { find, h, icon, render } from "../dom.js";
import { _, language, likelihood, ngettext } from "../i18n.js";

/** @import { MoveValue } from "../server.js" */
/** @import { Study } from "./study.js" */
/** @import { Tree } from "./tree.js" */

/** Two standard errors, in points of chance: wide for a move that was only glanced at. @param {MoveValue} value */
export function margin({ error, exact }) {
  if (exact) return _("exact");
  const points = 200 * error;
  const digits = points < 3 ? 1 : 0;
  return error
    ? `±${Math.max(points, 0.1).toLocaleString(language, { minimumFractionDigits: digits, maximumFractionDigits: digits })}`
    : "";
}

export class Panes {
  /**
   * @param {Record<string, string>} words @param {{name: string}[]} seats
   * @param {number} digits of a lead, after the point
   */
  constructor(words, seats, digits) {
    this.words = words;
    this.seats = seats;
    this.leads = new Intl.NumberFormat(language, {
      minimumFractionDigits: digits,
      maximumFractionDigits: digits,
      signDisplay: "exceptZero",
    });
  }

  /** @param {MoveValue} value */
  lead({ lead }) {
    return this.leads.format(lead).replace("-", "−");
  }

  /**
   * @param {Study | null} study null once the game is over @param {number} seat
   * @param {string | null} chosen @param {(move: string) => void} choose
   */
  showMoves(study, seat, chosen, choose) {
    const pane = find("#pane-choices");
    if (!study) return render(pane, h("p", { class: "empty" }, _("The game is over.")));
    const { values, trouble } = study;
    const rows = values.map((value, index) => {
      const attributes = {
        "data-move": value.move,
        "aria-current": value.move === chosen,
        onclick: () => choose(value.move),
      };
      const button = h(
        "button",
        attributes,
        h("b", {}, index + 1),
        h("span", {}, this.words[value.move]),
        h(
          "span",
          { class: "figure" },
          h("b", {}, likelihood(value.chance)),
          " ",
          h("small", {}, margin(value)),
        ),
        h("span", { class: "figure" }, this.lead(value)),
      );
      return h("li", { "data-key": value.move }, button);
    });
    const columns = [_("Chance"), _("Lead")].map((text) => h("span", {}, text));
    const key = _(
      "± is how far a move’s gap to the first may be off. Tap a move to have it searched and explained.",
    );
    render(
      pane,
      h("h2", {}, _("{name} to move", { name: this.seats[seat].name })),
      trouble && h("p", { class: "notice small", role: "status" }, trouble),
      values.length > 0
        ? [
            deeperLook(study),
            h("p", { class: "muted small" }, key),
            h("p", { class: "columns", "aria-hidden": true }, columns),
            h("ul", { class: "choices" }, rows),
          ]
        : !trouble &&
            h("label", { class: "stack empty" }, _("The expert is thinking…"), h("progress")),
    );
  }

  /** @param {Tree} tree @param {(index: number) => Study | undefined} studyOf @param {(index: number) => void} go */
  showLines(tree, studyOf, go) {
    /** @param {number} index */
    const entry = (index) => {
      const { parent, mover, moves } = tree.nodes[index];
      const move = moves.at(-1) ?? "";
      const value = index ? studyOf(parent)?.values.find((each) => each.move === move) : null;
      const name = index ? this.seats[mover].name : "";
      return h(
        "button",
        { "aria-current": index === tree.at, onclick: () => go(index) },
        h("b", {}, index ? moves.length : ""),
        h(
          "span",
          {},
          index ? _("{name}: {move}", { name, move: this.words[move] }) : _("The position"),
        ),
        h("b", { class: "figure" }, value ? likelihood(value.chance) : ""),
      );
    };
    /** A line, with its other branches set in. @param {number} index @returns {HTMLElement[]} */
    const after = (index) => {
      const [main, ...others] = tree.childrenOf(index);
      if (main === undefined) return [];
      const branches = others.map((other) => h("ul", {}, h("li", {}, entry(other)), after(other)));
      return [h("li", {}, entry(main), branches), ...after(main)];
    };
    render(
      find("#pane-lines"),
      h("ul", { class: "choices lines" }, h("li", {}, entry(0)), after(0)),
      h(
        "p",
        { class: "muted small" },
        _("Play both sides on the board. Go back and play another move to start a branch."),
      ),
    );
  }
}

/** @param {Study} study */
function deeperLook(study) {
  const { look, deals, canDeepen } = study;
  if (!canDeepen)
    return h("p", { class: "muted small" }, _("There is nothing deeper to find here."));
  /** A double tap would start a look and stop it. @param {MouseEvent} event */
  const onclick = (event) => event.detail > 1 || (look ? study.stop() : study.lookDeeper());
  const label = look ? [icon("pause"), _("Stop")] : [icon("eye"), _("Look deeper")];
  const count = ngettext("{count} deal played out", "{count} deals played out", deals, {
    count: deals.toLocaleString(language),
  });
  const done = look && (deals - look.from) / (look.to - look.from);
  return h(
    "div",
    { class: "deeper" },
    h("button", { id: "deeper", class: "button small", onclick }, label),
    h(
      "label",
      { class: "muted small" },
      deals > 0 && count,
      look && h("progress", { value: done, "aria-label": _("Look deeper") }),
    ),
  );
}
