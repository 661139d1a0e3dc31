import { h, render, svg } from "../dom.js";
import { _, percent } from "../i18n.js";

const [WIDTH, HEIGHT, LEFT, PAD] = [300, 140, 40, 7];
/** Each seat's line has its own dashes, so that colour is not the only sign. */
const DASHES = ["none", "5 3", "1 3", "8 3 1 3", "3 5", "11 3"];

/** @param {number} seat */
const pen = (seat) => ({
  "--seat": `var(--seat-${seat % 6})`,
  "stroke-dasharray": DASHES[seat % 6],
});

/** Each seat's chance of winning through the game. A click or a drag goes to that move. */
export class Chart {
  /**
   * @param {number[][]} chances @param {{ply: number, seat: number}[]} mistakes
   * @param {string[]} names @param {(ply: number) => void} seek
   */
  constructor(chances, mistakes, names, seek) {
    this.chances = chances;
    this.last = Math.max(chances.length - 1, 1);
    this.cursor = svg("line", { class: "cursor", y1: 0, y2: HEIGHT });
    this.values = names.map(() => h("b"));

    /** @param {PointerEvent} event */
    const point = ({ buttons, clientX }) => {
      const { x, width } = plot.getBoundingClientRect();
      const across = (((clientX - x) / width) * WIDTH - LEFT) / (WIDTH - LEFT - PAD);
      if (buttons) seek(Math.round(across * this.last));
    };
    const plot = svg(
      "svg",
      {
        viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
        role: "img",
        "aria-label": _("Chances of winning"),
        onpointerdown: point,
        onpointermove: point,
      },
      [0, 0.5, 1].flatMap((level) => [
        svg("line", {
          class: "rule",
          x1: LEFT,
          x2: WIDTH - PAD,
          y1: this.#y(level),
          y2: this.#y(level),
        }),
        svg("text", { x: LEFT - 4, y: this.#y(level) + 3 }, percent(level)),
      ]),
      names.map((_name, seat) => {
        const points = chances.map((row, ply) => `${this.#x(ply)},${this.#y(row[seat])}`);
        return svg("polyline", { points: points.join(" "), ...pen(seat) });
      }),
      mistakes.map(({ ply, seat }) =>
        svg("circle", {
          cx: this.#x(ply),
          cy: this.#y(chances[ply][seat]),
          r: 3.5,
          "--seat": pen(seat)["--seat"],
        }),
      ),
      this.cursor,
    );
    const legend = names.map((name, seat) => {
      const sample = svg(
        "svg",
        { viewBox: "0 0 22 6", "aria-hidden": true },
        svg("polyline", { points: "1,3 21,3", ...pen(seat) }),
      );
      return h("li", {}, sample, h("bdi", {}, name), this.values[seat]);
    });
    this.element = h("figure", { class: "chart" }, plot, h("ul", {}, legend));
  }

  /** @param {number} ply */
  mark(ply) {
    for (const end of ["x1", "x2"]) this.cursor.setAttribute(end, String(this.#x(ply)));
    this.values.forEach((value, seat) => render(value, percent(this.chances[ply][seat])));
  }

  /** @param {number} ply */
  #x(ply) {
    return LEFT + (ply / this.last) * (WIDTH - LEFT - PAD);
  }

  /** @param {number} chance */
  #y(chance) {
    return PAD + (1 - chance) * (HEIGHT - 2 * PAD);
  }
}
