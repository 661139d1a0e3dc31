// A reason's figures, each laid over the part of the board that it speaks of.

import { find, h, render } from "../dom.js";

/** @import { ShownMark } from "../server.js" */

// A table loads this module only when it has a mark to show, so the styles come with it.
await new Promise((done) => {
  const href = new URL("../../css/marks.css", import.meta.url).pathname;
  document.head.append(h("link", { rel: "stylesheet", href, onload: done, onerror: done }));
});

const board = find("#board");
// The reason says the same in words, so a screen reader needs none of this.
const layer = board.appendChild(h("div", { id: "marks", "aria-hidden": true }));
/** @type {ShownMark[]} */
let shown = [];

/** @param {ShownMark[]} marks */
export function showMarks(marks) {
  shown = marks;
  draw();
}

function draw() {
  if (!shown.length) return render(layer);
  const frame = board.getBoundingClientRect();
  const boxes = shown.map(({ part, text, is_loss }, index) => {
    const area = board.querySelector(`[data-part="${part}"]`)?.getBoundingClientRect();
    if (!area?.width) return null;
    const attributes = {
      class: "mark",
      "data-key": part,
      "data-named": index === 0,
      "data-loss": is_loss,
      "data-low": area.height < 40,
      "--left": `${area.left - frame.left}px`,
      "--top": `${area.top - frame.top}px`,
      "--width": `${area.width}px`,
      "--height": `${area.height}px`,
    };
    return h("div", attributes, h("b", {}, text));
  });
  render(layer, boxes);
}

addEventListener("drawn", draw);
new ResizeObserver(() => requestAnimationFrame(draw)).observe(board);
