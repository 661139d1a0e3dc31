// Moves, claims and previews in words.

import { _, listed, ngettext } from "/static/js/i18n.js";
import { moversOf, roundResult } from "/static/js/kit/round-board.js";
import { cardName, chips, formationName } from "./cards.js";
import { readMove } from "./table.js";

/** @import { Claim, Play } from "./server.js" */
/** @import { Move, Scene } from "./table.js" */

const GAP = "\u{f8ff}";
/** A proof with more cards than this does not list them. */
const FEW_CARDS = 3;

/** @param {Move & {seat: number}} move @param {Scene} scene */
export function moveInWords({ card, stone, seat }, { seats }) {
  const { name } = seats[seat];
  if (!card) return _("{name} has nowhere to play, and passes.", { name });
  return _("{name} plays {card} at stone {stone}.", {
    name,
    card: cardName(card),
    stone: stone + 1,
  });
}

/** Why a stone was won, with `cards` standing for those of the proof. @param {Claim} claim @param {string} cards */
function why({ formation, against, is_early, proof }, cards) {
  const values = { winner: formationName(formation), loser: formationName(against), cards };
  if (proof.length) return _("with {cards} on the table, nothing can beat {winner}.", values);
  if (is_early) return _("whatever is added, nothing can beat {winner}.", values);
  return String(formation) === String(against)
    ? _("each has {winner}, and the first to complete it wins.", values)
    : _("{winner} beats {loser}.", values);
}

/** @param {Claim} claim @param {Scene} scene */
export function claimInWords(claim, { seats }) {
  const reason =
    claim.proof.length > FEW_CARDS
      ? _("every way to beat {winner} needs a card that is already on the table.", {
          winner: formationName(claim.formation),
        })
      : why(claim, listed(claim.proof.map(cardName)));
  const values = { name: seats[claim.seat].name, stone: claim.stone + 1, reason };
  return claim.is_early
    ? _("{name} claims stone {stone} by proof: {reason}", values)
    : _("{name} claims stone {stone}: {reason}", values);
}

/**
 * The same with no name, and the proof's cards drawn.
 * @param {Claim} claim @param {number | null} seat the reader's
 * @param {boolean} marked whether the board marks those cards, so that many need only be counted
 */
export function claimInBrief(claim, seat, marked) {
  const n = claim.proof.length;
  const reason =
    marked && n > FEW_CARDS
      ? _("beating it would take one of the {n} marked cards.", { n })
      : why(claim, GAP);
  const number = { stone: claim.stone + 1 };
  const stone =
    seat === null
      ? _("Stone {stone}", number)
      : seat === claim.seat
        ? _("Stone {stone} won", number)
        : _("Stone {stone} lost", number);
  const values = { stone, reason };
  const sentence = claim.is_early
    ? _("{stone} by proof: {reason}", values)
    : _("{stone}: {reason}", values);
  const [before, after] = sentence.split(GAP);
  return after === undefined ? [before] : [before, chips(claim.proof), after];
}

/**
 * A stone that is won and has not slid would look like a fault.
 * @param {Scene} scene @returns {string | null}
 */
export function claimsToCome({ previews, seat, view }) {
  const contests = previews && seat !== null && !view.winners ? previews.tracker.stones : [];
  // Only one seat at a time has stones waiting.
  const won = contests.flatMap((contest, stone) => (contest?.won_by == null ? [] : `${stone + 1}`));
  if (!won.length) return null;
  const values = { stones: listed(won) };
  return contests.some((contest) => contest?.won_by === seat)
    ? ngettext(
        "You get stone {stones} after this turn.",
        "You get stones {stones} after this turn.",
        won.length,
        values,
      )
    : ngettext(
        "You lose stone {stones} after this turn.",
        "You lose stones {stones} after this turn.",
        won.length,
        values,
      );
}

/** What a move would make or keep open, then the stones that it settles. @param {Play} play @param {Scene} scene */
export function previewInWords(play, { options }) {
  const { prospect, is_complete, wins, loses, wins_round, loses_round } = play;
  const { best, in_hand: held } = prospect;
  const values = { best: formationName(best), held: held ? formationName(held) : "" };
  const stones = (/** @type {number[]} */ some) => ({
    stones: listed(some.map((n) => `${n + 1}`)),
  });
  const settles = wins.length + loses.length > 0 || loses_round;
  const sentences = [
    is_complete
      ? _("Makes {best}.", values)
      : held && held[0] === best[0]
        ? _("Your hand can make it {held}.", values)
        : _("Keeps open {best}.", values),
    !settles && held && held[0] > 0 && held[0] < best[0] && _("In hand: {held}.", values),
    loses_round && _("Loses the round."),
    !loses_round &&
      wins.length &&
      (options.claims === "before-play"
        ? ngettext(
            "Wins stone {stones} next turn.",
            "Wins stones {stones} next turn.",
            wins.length,
            stones(wins),
          )
        : ngettext("Wins stone {stones}.", "Wins stones {stones}.", wins.length, stones(wins))),
    wins_round && _("And the round!"),
    !wins_round &&
      !loses_round &&
      loses.length &&
      ngettext("Loses stone {stones}.", "Loses stones {stones}.", loses.length, stones(loses)),
  ];
  return sentences.filter(Boolean).join(" ");
}

/** @param {Scene} scene @returns {import("/static/js/board.js").LogLine[]} */
export function logLines(scene) {
  const { moves, claims, past_rounds: rounds } = scene.view;
  const played = moversOf(scene.view).map((seat, ply) => ({
    ply,
    seat,
    text: moveInWords({ ...readMove(moves[ply]), seat }, scene),
  }));
  const claimed = [...rounds.flatMap((round) => round.claims), ...claims].map((claim) => ({
    ply: claim.ply - 1,
    seat: claim.seat,
    text: claimInWords(claim, scene),
  }));
  const ended = rounds.map(({ end, points }, index) => ({
    ply: end - 1,
    seat: null,
    text: _("End of round {number}: {result}.", {
      number: index + 1,
      result: roundResult(points, scene),
    }),
  }));
  return [...played, ...claimed, ...ended].sort((a, b) => a.ply - b.ply);
}
