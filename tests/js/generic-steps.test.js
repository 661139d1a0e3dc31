// How the plain board splits a move into steps.

import assert from "node:assert/strict";
import { test } from "node:test";
import { site } from "./browser.js";

const { choicesOf, stepsOf } = await site("stage/generic-steps.js");
const DECK = ["1", "2", "3", "4", "5"];
const withCards = (cards) => [
  ...cards.flatMap((card) => [`play ${card} at A`, `play ${card} at B`, `discard ${card}`]),
  ...["bid 1", "bid 2", "pass"],
];
const steps = stepsOf(withCards(["1", "2", "5"]), ["1", "2", "5"], choicesOf(withCards(DECK)));
const labels = (move) => steps.get(move).map(({ label }) => label.join(" "));

test("the card comes first, whatever the verb", () => {
  assert.deepEqual(labels("play 5 at B"), ["5", "play", "at B"]);
  assert.deepEqual(labels("discard 5"), ["5", "discard"]);
  assert.deepEqual(labels("pass"), ["pass"]);
});

test("a number that happens to be in the hand is no card", () => {
  assert.deepEqual(labels("bid 2"), ["bid", "2"]);
  assert.ok(steps.get("bid 2").every(({ isCard }) => !isCard));
});
