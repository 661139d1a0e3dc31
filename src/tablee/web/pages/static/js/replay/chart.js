// The two charts of a review. A click or a drag on either goes to that move.

import { h, render, svg } from "../dom.js";
import { _, likelihood, percent } from "../i18n.js";

/** @import { Comment } from "../server.js" */
/** @typedef {(ply: number) => void} Seek */

const [WIDTH, HEIGHT, LEFT, PAD] = [300, 120, 40, 7];
/** Each seat's line has its own dashes, so that colour is not the only sign. */
const DASHES = ["none", "5 3", "1 3", "8 3 1 3", "3 5", "11 3"];

/** @param {number} seat */
const pen = (seat) => ({
  "--seat": `var(--seat-${seat % 6})`,
  "stroke-dasharray": DASHES[seat % 6],
});

/** "62% → 50%", or one figure if the move changed nothing. @param {Comment} comment */
function swing({ before, after }) {
  const [from, to] = [likelihood(before / 100), likelihood(after / 100)];
  return before === after ? from : `${from}\u00a0→ ${to}`;
}

/**
 * What a move cost. A stored review may have graded it by points instead.
 * @param {Comment} comment
 */
export const cost = (comment) => (comment.points ? `−${comment.points}` : swing(comment));

class Chart {
  #cursor = svg("line", { class: "cursor", y1: 0, y2: HEIGHT });
  element = h("figure", { class: "chart" });

  /** @param {number} moves @param {Seek} seek */
  constructor(moves, seek) {
    this.last = Math.max(moves, 1);
    this.seek = seek;
  }

  /** @param {string} label @param {Element[]} lines @param {Element} legend */
  draw(label, lines, legend) {
    /** @param {PointerEvent} event */
    const point = ({ buttons, clientX }) => {
      const { x, width } = plot.getBoundingClientRect();
      const across = (((clientX - x) / width) * WIDTH - LEFT) / (WIDTH - LEFT - PAD);
      if (buttons) this.seek(Math.round(across * this.last));
    };
    const plot = svg(
      "svg",
      {
        viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
        role: "img",
        "aria-label": label,
        onpointerdown: point,
        onpointermove: point,
      },
      [0, 0.5, 1].flatMap((level) => {
        const y = this.y(level);
        return [
          svg("line", { class: "rule", x1: LEFT, x2: WIDTH - PAD, y1: y, y2: y }),
          svg("text", { x: LEFT - 4, y: y + 3 }, percent(level)),
        ];
      }),
      lines,
      this.#cursor,
    );
    this.element.append(plot, legend);
  }

  /** @param {number} ply */
  mark(ply) {
    for (const end of ["x1", "x2"]) this.#cursor.setAttribute(end, String(this.x(ply)));
  }

  /** @param {number} ply */
  x(ply) {
    return LEFT + (ply / this.last) * (WIDTH - LEFT - PAD);
  }

  /** @param {number} chance */
  y(chance) {
    return PAD + (1 - chance) * (HEIGHT - 2 * PAD);
  }
}

/** One seat's chance of winning, from what it could see, before and after each of its moves. */
export class OwnChart extends Chart {
  #reading = h("p", { class: "reading" });

  /**
   * @param {Comment[]} comments that seat's @param {number} moves
   * @param {number} result where the line ends @param {Seek} seek
   */
  constructor(comments, moves, result, seek) {
    super(moves, seek);
    this.comments = comments;
    this.result = result;
    const at = (/** @type {number} */ ply, /** @type {number} */ chance) =>
      `${this.x(ply)},${this.y(chance / 100)}`;
    const fall = (/** @type {Comment} */ { ply, before, after }) =>
      `${at(ply, before)} ${at(ply, after)}`;
    const points = [...comments.map(fall), at(moves, 100 * result)].join(" ");
    const slips = comments
      .filter(({ is_slip }) => is_slip)
      .flatMap((slip) => [
        svg("polyline", { points: fall(slip), class: `fall ${slip.grade}` }),
        svg("circle", {
          cx: this.x(slip.ply),
          cy: this.y(slip.after / 100),
          r: slip.grade === "inaccuracy" ? 1.5 : 3,
          class: slip.grade,
        }),
      ]);
    const line = svg("polyline", { points, "--seat": "var(--muted)" });
    this.draw(_("Chance of winning, as this player saw it"), [line, ...slips], this.#reading);
  }

  /** @param {number} ply */
  mark(ply) {
    super.mark(ply);
    const latest = this.comments.findLast((comment) => comment.ply <= ply);
    const [label, figure] =
      ply >= this.last
        ? [_("At the end"), likelihood(this.result)]
        : latest
          ? [_("Move {number}", { number: latest.ply + 1 }), swing(latest)]
          : [_("At the start"), likelihood(this.comments[0].before / 100)];
    render(this.#reading, label, h("b", {}, figure));
  }
}

/** Every seat's chance, to someone who sees all the hands. */
export class OpenChart extends Chart {
  /** @param {number[][]} chances @param {string[]} names @param {Seek} seek */
  constructor(chances, names, seek) {
    super(chances.length - 1, seek);
    this.chances = chances;
    this.values = names.map(() => h("b"));
    const lines = names.map((_name, seat) => {
      const points = chances.map((row, ply) => `${this.x(ply)},${this.y(row[seat])}`);
      return svg("polyline", { points: points.join(" "), ...pen(seat) });
    });
    const legend = names.map((name, seat) => {
      const sample = svg(
        "svg",
        { viewBox: "0 0 22 6", "aria-hidden": true },
        svg("polyline", { points: "1,3 21,3", ...pen(seat) }),
      );
      return h("li", {}, sample, h("bdi", {}, name), this.values[seat]);
    });
    this.draw(_("Chances of winning, with all hands known"), lines, h("ul", {}, legend));
  }

  /** @param {number} ply */
  mark(ply) {
    super.mark(ply);
    this.values.forEach((value, seat) => render(value, likelihood(this.chances[ply][seat])));
  }
}
