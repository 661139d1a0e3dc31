// The half-made move of the board kit.

import assert from "node:assert/strict";
import { test } from "node:test";
import { site } from "./browser.js";

const { Draft } = await site("kit/draft.js");
const LEGAL = ["R5 play deck", "R5 play pile", "R5 discard deck", "G2 discard deck"];
const start = Draft.of(LEGAL, (move) => [move.split(" ")]);

test("each step narrows the moves, and the last makes one", () => {
  assert.deepEqual([start.next, start.moves, start.aim], [["R5", "G2"], LEGAL, null]);
  const played = start.with("R5").with("play");
  assert.deepEqual([played.next, played.move, played.aim], [["deck", "pile"], null, null]);
  assert.equal(played.with("pile").move, "R5 play pile");
});

test("a move is aimed at once it can be no other", () => {
  assert.deepEqual([start.with("G2").aim, start.with("G2").move], ["G2 discard deck", null]);
});

test("another choice gives up as few steps as it can, and a stray one gives nothing", () => {
  const played = start.with("R5").with("play");
  assert.deepEqual(played.with("discard").steps, ["R5", "discard"]);
  assert.deepEqual(played.with("G2").steps, ["G2"]);
  assert.equal(start.with("G2").with("play"), null);
  assert.deepEqual([played.back().steps, played.cleared().steps], [["R5"], []]);
});

test("steps carry over to a new scene only while they lead somewhere", () => {
  assert.deepEqual(start.at(["R5", "play"]).steps, ["R5", "play"]);
  assert.deepEqual(start.at(["G2", "play"]).steps, []);
});

test("a suggestion is followed from here, or from the start", () => {
  assert.equal(start.with("R5").towards("R5 discard deck"), "discard");
  assert.equal(start.with("G2").towards("R5 discard deck"), "R5");
  assert.equal(start.towards("B9 play deck"), null);
});

test("a move may have several paths, and is listed once", () => {
  const draft = Draft.of(["G5"], (card) => [[card, "slot"], ["slot"]]);
  assert.deepEqual(
    [draft.moves, draft.with("slot").move, draft.with("G5").with("slot").move],
    [["G5"], "G5", "G5"],
  );
});
