// A column's arithmetic. The score pad works with no server, so this much is known here too.

import { _, points } from "/static/js/i18n.js";
import { numberOf } from "./cards.js";

const COST = 20;
const BONUS = 20;

/** @type {Record<string, {lowest: number, bonusLength: number}>} */
const RULE_SETS = {
  "one-to-ten": { lowest: 1, bonusLength: 9 },
  "two-to-ten": { lowest: 2, bonusLength: 8 },
};

/** Every card of a colour, wagers first. @param {string} colour @param {string} rules */
export function suit(colour, rules) {
  const numbers = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10].filter((n) => n >= RULE_SETS[rules].lowest);
  return ["x", "x", "x", ...numbers].map((face) => colour + face);
}

/** @param {string[]} column @param {string} rules */
export function reckon(column, rules) {
  const total = sum(column.map(numberOf));
  const multiplier = 1 + column.filter((card) => !numberOf(card)).length;
  const bonus = column.length >= RULE_SETS[rules].bonusLength ? BONUS : 0;
  const score = column.length ? (total - COST) * multiplier + bonus : 0;
  return { total, multiplier, bonus, score };
}

/** The sum written out, such as "(35 − 20) × 3 + 20". @param {string[]} column @param {string} rules */
export function working(column, rules) {
  if (!column.length) return _("not started");
  const { total, multiplier, bonus } = reckon(column, rules);
  const net = `${points(total)} − ${COST}`;
  return (multiplier > 1 ? `(${net}) × ${multiplier}` : net) + (bonus ? ` + ${bonus}` : "");
}

/** @param {number[]} numbers */
export function sum(numbers) {
  return numbers.reduce((total, number) => total + number, 0);
}
