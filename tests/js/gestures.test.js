// How the board kit reads the player's gestures.

import assert from "node:assert/strict";
import { test } from "node:test";
import { site } from "./browser.js";

const { Drag } = await site("kit/drag.js");
const { IGNORE_FOR, LastTap } = await site("kit/tap-guard.js");
const finger = (clientX, clientY, pointerId = 1) => ({ clientX, clientY, pointerId });

test("a shaky tap is no drag, and a drag stays one when it comes back", () => {
  const drag = new Drag(finger(100, 100));
  assert.equal(drag.moved(finger(104, 103)), null);
  assert.deepEqual(drag.moved(finger(100, 120)), { x: 0, y: 20 });
  assert.deepEqual(drag.moved(finger(101, 100)), { x: 1, y: 0 });
});

test("a second finger neither starts, moves nor ends a drag", () => {
  const drag = new Drag(finger(100, 100));
  const other = finger(300, 300, 2);
  assert.deepEqual([drag.moved(other), drag.started, drag.follows(other)], [null, false, false]);
});

test("only what comes up under the finger is disabled, once, and for what is left of the time", () => {
  const tap = new LastTap("confirm", 1000);
  assert.equal(tap.timeToIgnore("confirm", 1010), 0);
  assert.equal(tap.timeToIgnore(null, 1020), 0);
  assert.equal(tap.timeToIgnore("end", 1500), IGNORE_FOR - 500);
  assert.equal(tap.timeToIgnore("end", 1510), 0);
  assert.equal(tap.timeToIgnore("card", 1000 + IGNORE_FOR + 1), 0);
});
