// The table's socket: sending a move until it is answered, and applying what arrives.

import assert from "node:assert/strict";
import { test } from "node:test";
import { site, sockets, stored } from "./browser.js";

const { Connection } = await site("table/connection.js");
const SENT = { ply: 0, move: "a", version: 1 };

function table(moves = [], legal = ["a", "b"], version = moves.length + 1) {
  return { status: "playing", ply: moves.length, version, legal, view: { moves } };
}

function connect() {
  const heard = { changed: [], refused: [] };
  const line = new Connection("t", {
    changed: ({ ply }, caughtUp) => heard.changed.push([ply, caughtUp]),
    refused: (why) => heard.refused.push(why),
    status: () => {},
  });
  return { line, heard };
}

/** A table at which "a" has just been played. */
function withMoveSent(context) {
  context.mock.timers.enable({ apis: ["setTimeout"] });
  stored.clear();
  const connected = connect();
  sockets.at(-1).say(table());
  connected.line.play("a");
  return connected;
}

test("a move is sent once, and kept until the table shows it", (context) => {
  const { line, heard } = withMoveSent(context);
  line.play("b");
  assert.deepEqual([sockets.at(-1).sent, line.pending], [[SENT], SENT]);
  sockets.at(-1).say(table(["a"], []));
  assert.deepEqual([line.pending, heard.refused, connect().line.pending], [null, [], null]);
});

test("with no answer, it is sent again on a new socket", (context) => {
  withMoveSent(context);
  const first = sockets.at(-1);
  context.mock.timers.tick(5000);
  assert.notEqual(sockets.at(-1), first);
  sockets.at(-1).say(table());
  assert.deepEqual(sockets.at(-1).sent, [SENT]);
});

test("after a reload it is sent again, unless it had arrived", (context) => {
  withMoveSent(context);
  connect();
  sockets.at(-1).say(table());
  assert.deepEqual(sockets.at(-1).sent, [SENT]);
  const { heard } = connect();
  sockets.at(-1).say(table(["a"], []));
  assert.deepEqual([sockets.at(-1).sent, heard.refused], [[], []]);
});

test("a move that another tab beat is refused", (context) => {
  const { line, heard } = withMoveSent(context);
  sockets.at(-1).say(table(["b"], []));
  assert.deepEqual([line.pending, heard.refused], [null, [null]]);
});

test("a refusal drops the move, but passing trouble does not", (context) => {
  const { line, heard } = withMoveSent(context);
  sockets.at(-1).say({ error: "storage-unavailable", message: "Soon" });
  assert.deepEqual([line.pending, heard.refused], [SENT, []]);
  sockets.at(-1).say({ error: "illegal-move", message: "No" });
  assert.deepEqual([line.pending, heard.refused], [null, ["No"]]);
});

test("a table that the site has put back is shown, and missed moves are catching up", (context) => {
  const { line, heard } = withMoveSent(context);
  sockets.at(-1).say(table(["a"], []));
  sockets.at(-1).say(table());
  line.socket.reconnect();
  sockets.at(-1).say(table(["a", "b"]));
  assert.deepEqual(heard.changed, [
    [0, false],
    [1, false],
    [0, false],
    [2, true],
  ]);
});

test("later messages change the table, and a new socket starts afresh", (context) => {
  const { line } = withMoveSent(context);
  sockets.at(-1).say({ ply: 1, version: 2, "~view": { "+moves": ["a"] } });
  assert.deepEqual([line.table, line.pending], [table(["a"]), null]);
  sockets.at(-1).say({ extra: true });
  line.play("b");
  context.mock.timers.tick(5000);
  sockets.at(-1).say(table(["a", "b"]));
  assert.deepEqual(line.table, table(["a", "b"]));
});
