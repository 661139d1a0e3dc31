// `Play` with its real curtain, previews and recap, between a fake connection and a fake stage.

import assert from "node:assert/strict";
import { test } from "node:test";
import { site } from "./browser.js";
import { find, newPage, page } from "./page.js";

const { Play } = await site("table/play.js");

const SEATS = [{ name: "Ada" }, { name: "Ben" }];
const HINT = { move: "a", description: "Play a", reason: "It scores.", chance: null };
const SHARED = { hotseat: true };

/** A table after `ply` moves, as `seat` sees it. */
function table(ply, seat = 0, more = {}) {
  const view = { seat, moves: Array(ply).fill("a"), hand: `hand ${seat}` };
  const playing = { status: "playing", legal: ["a", "b"], seats: SEATS, incidents: [] };
  return { ...playing, ply, seat, view, ...more };
}

const settle = () => new Promise(setImmediate);

function open(context) {
  context.mock.timers.enable({ apis: ["setTimeout"] });
  newPage();
  let requests = [];
  globalThis.fetch = (path) => new Promise((resolve) => requests.push({ path, resolve }));
  const board = Object.assign(new EventTarget(), {
    isIntermission: ({ view }) => Boolean(view.between),
    logLines: () => [],
    refused: context.mock.fn(),
  });
  const scenes = [];
  const stage = {
    board,
    onMove: (listener) => (stage.move = listener),
    async show(scene) {
      scenes.push(scene);
      Object.assign(board, { scene, isConnected: true });
    },
    conceal: () => (board.isConnected = false),
    forgetHand: context.mock.fn(),
  };
  const connection = {
    path: "/t",
    pending: null,
    play: (move) => (connection.pending = { move }),
    ask: async () => HINT,
  };
  const play = new Play(stage, connection);
  const fire = (target, event) => (target.dispatchEvent(event), settle());
  return {
    play,
    stage,
    connection,
    scenes,
    /** The scene that anyone in front of the screen sees, if there is one. */
    inSight: () => (board.isConnected ? board.scene : null),
    asked: () => requests.map(({ path }) => path),
    receive(next) {
      const before = connection.table ?? null;
      connection.table = next;
      play.show(next, before);
      return settle();
    },
    /** Answer every open request for this path; with no body, as a lost connection does. */
    answer(path, body) {
      const open = requests.filter((request) => request.path === path);
      assert.ok(open.length, `Nothing asked for ${path}`);
      requests = requests.filter((request) => request.path !== path);
      for (const { resolve } of open) resolve(body && { ok: true, json: async () => body });
      return settle();
    },
    wait: (milliseconds) => (context.mock.timers.tick(milliseconds), settle()),
    lift: () => fire(find("#lift"), new Event("click")),
    toWindow: (type) => fire(page.window, new Event(type)),
    toBoard: (type, detail) => fire(board, Object.assign(new Event(type), { detail })),
  };
}

/** A shared device at which Ada has lifted the curtain. */
async function inAdasHands(context) {
  const t = open(context);
  await t.receive(table(0, 0, SHARED));
  await t.lift();
  return t;
}

/** She has moved, and sees what she drew. */
async function atLastLook(context) {
  const t = await inAdasHands(context);
  await t.receive(table(1, 1, SHARED));
  await t.answer("/t?seat=0", table(1, 0, SHARED));
  return t;
}

/** Whether the hint button and the box for typed moves are on. */
const controls = () => [!find("#hint").disabled, !find("#move-box > :is(input, button)").disabled];

test("one move is animated, but not the first table, a jump or a take-back", async (context) => {
  const t = open(context);
  for (const ply of [0, 1, 3, 2]) await t.receive(table(ply));
  const drawn = t.scenes.map(({ view, animate }) => [view.moves.length, animate]);
  assert.deepEqual(drawn, [
    [0, false],
    [1, true],
    [3, false],
    [2, false],
  ]);
});

test("a table is drawn again for a new name, but not for a clock", async (context) => {
  const t = open(context);
  await t.receive(table(0));
  await t.receive(table(0, 0, { clock: 5 }));
  assert.equal(t.scenes.length, 1);
  await t.receive(table(0, 0, { seats: [{ name: "Eve" }, SEATS[1]] }));
  assert.deepEqual([t.inSight().seats[0].name, t.asked()], ["Eve", ["/t/previews"]]);
});

test("a game that is called off is drawn as no longer live", async (context) => {
  const t = open(context);
  await t.receive(table(0));
  await t.receive(table(0, 0, { status: "aborted" }));
  assert.deepEqual(
    t.scenes.map(({ live }) => live),
    [true, false],
  );
});

test("a move on its way is not drawn over, and a refusal takes it back", async (context) => {
  const t = open(context);
  await t.receive(table(0));
  t.stage.move("a");
  await t.answer("/t/previews", { ply: 0 });
  assert.deepEqual([t.connection.pending, t.scenes.length], [{ move: "a" }, 1]);
  t.connection.pending = null;
  t.play.refused("No");
  assert.deepEqual([t.scenes.length, t.inSight().legal, page.toasts], [2, ["a", "b"], ["No"]]);
  assert.equal(t.stage.board.refused.mock.callCount(), 1);
});

test("after a reload, a move on its way is drawn as sent", async (context) => {
  const t = open(context);
  t.connection.pending = { move: "b" };
  await t.receive(table(0));
  assert.deepEqual([t.inSight().sent, t.inSight().legal], ["b", []]);
});

test("previews are drawn when they come, and go with their position", async (context) => {
  const t = open(context);
  await t.receive(table(0));
  await t.answer("/t/previews", { ply: 0 });
  assert.deepEqual([t.inSight().previews, t.inSight().previewsComing], [{ ply: 0 }, false]);
  await t.receive(table(1));
  assert.deepEqual([t.inSight().previews, t.inSight().previewsComing], [null, true]);
});

test("previews are asked for only by a player of a running game, with aids on", async (context) => {
  const t = open(context);
  await t.receive(table(0, null));
  await t.receive(table(1, 0, { status: "over" }));
  page.aids = false;
  await t.receive(table(2));
  await t.toWindow("preferences");
  assert.deepEqual([t.asked(), t.scenes.length], [[], 3]);
  page.aids = true;
  await t.toWindow("preferences");
  assert.deepEqual([t.asked(), t.inSight().aids], [["/t/previews"], true]);
});

test("a hint stays until it is dismissed, or a move is made", async (context) => {
  const t = open(context);
  await t.receive(table(0));
  for (const end of [() => page.notices.hint.actions[0].run(), () => t.receive(table(1))]) {
    await t.play.hint();
    assert.deepEqual([t.inSight().suggestion, page.notices.hint.title], ["a", "Play a"]);
    await end();
    assert.deepEqual([t.inSight().suggestion, page.notices.hint], [null, undefined]);
  }
});

test("a hint for an earlier position is dropped, and none is offered out of turn", async (context) => {
  const t = open(context);
  await t.receive(table(0));
  t.connection.ask = () => t.receive(table(1)).then(() => HINT);
  await t.play.hint();
  assert.deepEqual([t.inSight().suggestion, page.notices.hint], [null, undefined]);
  await t.receive(table(2, 0, { legal: [] }));
  assert.deepEqual(controls(), [false, true]);
});

test("at a shared device nothing is drawn or offered until the curtain is lifted", async (context) => {
  const t = open(context);
  await t.receive(table(0, 0, SHARED));
  await t.answer("/t/previews", { ply: 0 });
  await t.play.hint();
  assert.deepEqual([t.scenes, controls(), page.notices.hint], [[], [false, false], undefined]);
  await t.lift();
  assert.deepEqual([t.inSight().view.hand, controls()], ["hand 0", [true, true]]);
});

test("a player who moves twice keeps the device", async (context) => {
  const t = await inAdasHands(context);
  await t.receive(table(1, 0, SHARED));
  assert.deepEqual([t.inSight().view.moves.length, t.inSight().legal], [1, ["a", "b"]]);
});

test("the last look shows the mover's hand and nothing of the next, for 3.5 s", async (context) => {
  const t = await inAdasHands(context);
  await t.receive(table(1, 1, SHARED));
  await t.answer("/t/previews", { ply: 1 });
  await t.answer("/t?seat=0", table(1, 0, SHARED));
  await t.wait(3499);
  const { view, legal, previews } = t.inSight();
  assert.deepEqual([view.moves.length, legal, previews, controls()], [1, [], null, [false, false]]);
  await t.wait(1);
  assert.deepEqual([t.inSight(), page.notices.pass], [null, undefined]);
  assert.ok(t.scenes.every((scene) => scene.view.hand === "hand 0"));
  await t.lift();
  assert.deepEqual([t.inSight().view.hand, t.inSight().previews], ["hand 1", { ply: 1 }]);
});

test("passing the device ends the last look, and removes what told of the hand", async (context) => {
  const t = await atLastLook(context);
  find("#move-box input").value = "play R5";
  assert.equal(page.notices.pass.actions[0].label, "Pass to Ben");
  page.notices.pass.actions[0].run();
  await settle();
  assert.deepEqual([t.inSight(), find("#move-box input").value], [null, ""]);
  assert.equal(t.stage.forgetHand.mock.callCount(), 1);
});

test("the curtain falls at once if the last look cannot be fetched", async (context) => {
  const t = await inAdasHands(context);
  await t.receive(table(1, 1, SHARED));
  await t.answer("/t?seat=0");
  assert.equal(t.inSight(), null);
});

test("after missed moves the curtain falls with no last look", async (context) => {
  const t = await inAdasHands(context);
  await t.receive(table(3, 1, SHARED));
  assert.deepEqual([t.inSight(), t.asked().includes("/t?seat=0")], [null, false]);
});

test("the end of the game cuts a last look short", async (context) => {
  const t = await atLastLook(context);
  await t.receive(table(1, 1, { ...SHARED, status: "over", legal: [] }));
  assert.deepEqual([t.inSight().view.seat, page.notices.pass], [1, undefined]);
});

test("leaving the page drops the curtain, even on a last look that is late", async (context) => {
  const t = await inAdasHands(context);
  await t.toWindow("pagehide");
  assert.deepEqual([t.inSight(), t.stage.forgetHand.mock.callCount()], [null, 1]);
  await t.lift();
  await t.receive(table(1, 1, SHARED));
  await t.toWindow("pagehide");
  await t.answer("/t?seat=0", table(1, 0, SHARED));
  assert.equal(t.inSight(), null);
});

test("between rounds all see the board with no aids, until they go on", async (context) => {
  const t = await inAdasHands(context);
  const pause = table(1, 1, SHARED);
  pause.view.between = true;
  await t.receive(pause);
  await t.answer("/t/previews", { ply: 1 });
  assert.deepEqual([t.inSight().view, t.inSight().legal], [pause.view, []]);
  assert.deepEqual([t.inSight().previews, controls()], [null, [false, false]]);
  pause.view.between = false;
  await t.toBoard("proceed");
  assert.equal(t.inSight(), null);
});

test("a recap plays to its end undisturbed, and the present comes back", async (context) => {
  const t = open(context);
  await t.receive(table(2));
  await t.toBoard("rewind", { ply: 0 });
  await t.answer("/t/recap?first=0", { views: [table(0).view, table(1).view] });
  await t.answer("/t/previews", { ply: 2 });
  await t.wait(700);
  assert.deepEqual(
    t.scenes.map(({ view }) => view.moves.length),
    [2, 0, 1, 2],
  );
});

test("a new move ends a recap", async (context) => {
  const t = open(context);
  await t.receive(table(2));
  await t.toBoard("rewind", { ply: 0 });
  await t.answer("/t/recap?first=0", { views: [table(0).view, table(1).view] });
  await t.receive(table(3));
  assert.equal(t.inSight().view.moves.length, 3);
  await t.wait(700);
  assert.ok(t.scenes.slice(2).every(({ view }) => view.moves.length === 3));
});

test("a recap is dropped if it is another seat's, or the curtain has fallen", async (context) => {
  const t = await inAdasHands(context);
  await t.toBoard("rewind", { ply: 0 });
  await t.answer("/t/recap?first=0", { views: [table(0, 1).view] });
  await t.toBoard("rewind", { ply: 0 });
  await t.toWindow("pagehide");
  await t.answer("/t/recap?first=0", { views: [table(0, 0).view] });
  assert.equal(t.scenes.length, 1);
});

test("leaving the page takes a hint away, but only at a shared device", async (context) => {
  const t = await inAdasHands(context);
  await t.play.hint();
  await t.toWindow("pagehide");
  assert.equal(page.notices.hint, undefined);
  await t.receive(table(0));
  await t.play.hint();
  await t.toWindow("pagehide");
  assert.equal(page.notices.hint.title, "Play a");
});

test("a bot's move during a last look does not start another", async (context) => {
  const t = await atLastLook(context);
  await t.receive(table(2, 1, SHARED));
  assert.deepEqual([t.inSight().view.hand, t.asked().includes("/t?seat=0")], ["hand 0", false]);
});
