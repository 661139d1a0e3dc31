// A preview in words that need no teaching. Only what can still happen is mentioned.

import { _, listed, ngettext } from "/static/js/i18n.js";
import { numberOf } from "./cards.js";

/** @import { Preview } from "./table.js" */

/** A bonus that is further off than this many cards is not yet worth a word. */
const BONUS_IN_SIGHT = 3;

/** At most two sentences. @param {Preview} preview @param {string[]} hand */
export function playOutlook(preview, hand) {
  const { locks_out, to_break_even, can_break_even, to_bonus, last_turn } = preview;
  if (last_turn) return [_("This is your last turn, unless someone draws from a pile.")];
  const held = locks_out.filter((card) => hand.includes(card));
  const sentences = [
    held.length > 0 && _("You could no longer play your {cards}.", { cards: inBrief(held) }),
    locks_out.length > 0 && !held.length && _("Only higher cards can follow it."),
    to_break_even > 0 &&
      (can_break_even
        ? _("Add cards worth {n} to get back to 0.", { n: to_break_even })
        : _("Getting back to 0 is out of reach.")),
    to_bonus &&
      to_bonus <= BONUS_IN_SIGHT &&
      ngettext(
        "One more card here earns 20 extra.",
        "{n} more cards here earn 20 extra.",
        to_bonus,
      ),
  ].filter((sentence) => typeof sentence === "string");
  return sentences.length
    ? sentences.slice(0, 2)
    : [_("It skips no card that you could still play.")];
}

/** "wager, 1–4 or 7". @param {string[]} cards in rising order */
function inBrief(cards) {
  const numbers = cards.map(numberOf).filter(Boolean);
  const firsts = numbers.filter((number) => !numbers.includes(number - 1));
  const lasts = numbers.filter((number) => !numbers.includes(number + 1));
  const runs = firsts.flatMap((first, run) =>
    lasts[run] - first > 1
      ? [`${first}–${lasts[run]}`]
      : [...new Set([first, lasts[run]])].map(String),
  );
  return listed([...(numbers.length < cards.length ? [_("wager")] : []), ...runs], "disjunction");
}

/** @param {Preview} preview @param {string} card @param {number} deck */
export function discardOutlook({ opponent_change: change, opponent_started }, card, deck) {
  if (change === null) return _("Safe: your opponent cannot play it.");
  if (deck === 1) return _("Safe if you draw the last card.");
  if (!opponent_started) return _("Your opponent could start with it.");
  if (!numberOf(card)) return _("Your opponent could add this wager.");
  return ngettext(
    "Your opponent could gain {n} point.",
    "Your opponent could gain {n} points.",
    change,
  );
}
