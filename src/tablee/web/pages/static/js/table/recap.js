// The latest moves, played once more on the board.

/** @import { Scene, View } from "../board.js" */

const PAUSE = 700;

/**
 * It ends early at a tap, or once it is no longer `wanted`.
 * @param {import("../stage/stage.js").Stage} stage @param {Scene} present
 * @param {View[]} views @param {() => boolean} wanted
 */
export async function playAgain(stage, present, views, wanted) {
  const over = new AbortController();
  for (const type of ["pointerdown", "keydown"]) addEventListener(type, () => over.abort(), over);
  const inert = { legal: [], previews: null, previewsComing: false, suggestion: null, live: false };
  for (const [index, view] of views.entries()) {
    if (over.signal.aborted || !wanted()) break;
    const scene = { ...present, ...inert, view, animate: index > 0 };
    await stage.show(scene);
    // A move with no line in the log, such as the end of a turn, has nothing to show.
    const told = stage.board.logLines(scene).at(-1)?.ply === view.moves.length - 1;
    if (told || !index) await new Promise((done) => setTimeout(done, PAUSE));
  }
  over.abort();
}
