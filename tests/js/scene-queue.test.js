// The queue that shows a board's scenes in order.

import assert from "node:assert/strict";
import { test } from "node:test";
import { site } from "./browser.js";

const { LONGEST_ANIMATION, LONGEST_BACKLOG, SceneQueue } = await site("kit/scene-queue.js");
const scene = (ply, animate = true, tag = "") => ({ view: { moves: Array(ply) }, animate, tag });
const named = ({ view, animate, tag }) => `${view.moves.length}${tag}${animate ? "" : "!"}`;

/** What is drawn, when these scenes all arrive during the first one's animation. */
async function drawn(scenes) {
  const seen = [];
  const queue = new SceneQueue(
    async () => {},
    (each) => seen.push(named(each)),
  );
  await Promise.all(scenes.map((each) => queue.add(each)));
  return seen.join(" ");
}

test("each move is shown in turn", async () => {
  assert.equal(await drawn([scene(1), scene(2), scene(3)]), "1 2 3");
});

test("a later scene of the same position takes the place of one that waits", async () => {
  assert.equal(await drawn([scene(1), scene(2, false), scene(2, true, "b")]), "1 2b!");
});

test("a scene that does not follow on drops those that wait", async () => {
  assert.equal(await drawn([scene(1), scene(2), scene(3), scene(0, false)]), "1 0!");
});

test("a long backlog is skipped", async () => {
  const scenes = Array.from({ length: LONGEST_BACKLOG + 2 }, (_, ply) => scene(ply));
  assert.equal(await drawn(scenes), `0 ${LONGEST_BACKLOG + 1}!`);
});

test("an animation that never ends holds nothing up for long", async (context) => {
  context.mock.timers.enable({ apis: ["setTimeout"] });
  const seen = [];
  const queue = new SceneQueue(
    () => new Promise(() => {}),
    (each) => seen.push(named(each)),
  );
  const shown = queue.add(scene(1));
  assert.deepEqual(seen, []);
  context.mock.timers.tick(LONGEST_ANIMATION);
  await shown;
  assert.deepEqual(seen, ["1"]);
});
