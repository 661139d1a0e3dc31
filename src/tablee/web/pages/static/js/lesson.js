// A lesson's pages, over its example. The address names the page, so a reload stays there.

import { find, pageData, render } from "./dom.js";
import { _ } from "./i18n.js";
import { learnerSeats } from "./learner.js";
import { showSeats } from "./seats.js";
import { showMarks } from "./stage/marks.js";
import { aidsWanted, makeScene, Stage } from "./stage/stage.js";

/** @typedef {{say: string, move?: string, marks?: import("./server.js").ShownMark[]}} Step */

/**
 * @type {{board: string, options: Record<string, unknown>, view: import("./board.js").View,
 *   previews: unknown, steps: Step[], next: string}}
 */
const { board, options, view, previews, steps, next } = pageData();
const stage = await Stage.load(board);
const seats = learnerSeats(view);
const [back, onward] = ["#back", "#next"].map((selector) => find(selector, HTMLButtonElement));
let index = 0;

/** @param {number} wanted */
async function go(wanted) {
  index = Math.max(0, Math.min(steps.length - 1, Math.trunc(wanted) || 0));
  const { say, move: suggestion = null, marks = [] } = steps[index];
  history.replaceState(null, "", `#step=${index}`);
  find("#progress", HTMLProgressElement).value = (index + 1) / steps.length;
  render(find("#lesson p"), say);
  find("#lesson p").scrollTop = 0;
  render(onward, index === steps.length - 1 ? _("Try it") : _("Next"));
  back.disabled = index === 0;
  showMarks(marks);
  showSeats({ seats, turn: view.turn });
  const aids = { previews: aidsWanted() ? previews : null };
  await stage.show(makeScene({ view, options, seats, ...aids, suggestion }));
  document.body.dataset.step = String(index);
}

back.addEventListener("click", () => go(index - 1));
onward.addEventListener("click", () =>
  index < steps.length - 1 ? go(index + 1) : location.assign(next),
);
go(Number(new URLSearchParams(location.hash.slice(1)).get("step")));
