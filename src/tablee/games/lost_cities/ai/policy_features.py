"""The policy network's inputs. A part is a colour, and a move's choices are a put and a draw."""

from tablee.ai.compiled.interfaces import PolicyInputs
from tablee.ai.compiler import helper, inline
from tablee.ai.facts import Inputs, Numbering, add_fact, fact
from tablee.ai.rng import Words
from tablee.games.lost_cities.ai import afterstates, features
from tablee.games.lost_cities.ai import layout as at
from tablee.games.lost_cities.ai.cardsets import (
    RANKS,
    copies,
    fitting,
    highest,
    lower,
    score,
    single,
    size,
    wagers,
)
from tablee.games.lost_cities.ai.features import Colour, after, colour_of, takers
from tablee.games.lost_cities.ai.kernel import lead, top_rank

_facts = Numbering()
_CONTEXT, _COLOUR = _facts.grid(features.CONTEXT_FACTS), _facts.grid(features.COLOUR_FACTS)
_AMOUNT, _LEAD = _facts.grid(features.AMOUNTS, 64), _facts.grid(2, 61, 3)
_ROUNDS, _HURRY = _facts.grid(3, 31), _facts.grid(2, 9, 26)
# A put's facts start with whether it discards.
_TAKERS, _GAP = _facts.grid(2, RANKS, 4), _facts.grid(4, RANKS, RANKS)
_SKIPPED, _HELD, _STAKE = _facts.grid(2, 8, 9), _facts.grid(8, 4, 6), _facts.grid(4, RANKS, 5)
_COVERED, _RESULT, _KNOWN = _facts.grid(2, 5, 6), _facts.grid(2, 4, 31), _facts.grid(2, 2, 3)
# A draw's.
_TEMPO, _TOP, _FIT = _facts.grid(2, 26, 6), _facts.grid(3, RANKS, 4), _facts.grid(5, 6, 4)
_UNCOVERED = _facts.grid(RANKS + 1, 4)

FACTS, PARTS, PART_FACTS = _facts.size, 1 + at.MAX_COLOURS, features.FACTS + features.AMOUNTS
LEAD_UNIT, IN_A_ROW, CHOICE_FACTS = 32.0, False, 10
POINT, COST, TRUST = afterstates.POINT, 1, (0.1, 0.6, 0.005, 0.5)
# The choices are the deck, each pile, and each put. A draw from the pile of the colour just put
# down depends on the put, so it has a choice of its own after those.
_PUTS = 1 + at.MAX_COLOURS
CHOICES = _PUTS + 2 * 16
_SCORES = (0, 1, 5, 6)
"""Those of a colour's amounts that are scores, and so may be as low as −80."""


@helper
def describe(seen: Words, moves: Words, inputs: PolicyInputs) -> None:
    parts, choices, pointers, pairs = inputs
    ahead, puts = lead(seen, seen[at.TURN]), 0
    _describe_context(seen, ahead, parts[0])
    add_fact(choices[0], _TEMPO, 0, seen[at.DECK_SIZE], seen[at.STALL])
    while puts < len(moves) and moves[puts] >> 8 == 0:
        puts += 1
    for number in range(seen[at.COLOURS]):
        colour = colour_of(seen, number)
        _describe_colour(colour, seen[at.BONUS_LENGTH], parts[1 + number])
        pointers[1 + number] = 1 + number
        if colour.pile:
            _describe_draw(seen, colour, 0, choices[1 + number])
        for index in range(puts):
            if (moves[index] >> 4) & 7 == number:
                _describe_put(seen, colour, moves[index], ahead, choices[_PUTS + index])
                pointers[_PUTS + index], pairs[index, 0] = 1 + number, _PUTS + index
                pairs[index, 1] = 0
    put, spare = 0, _PUTS + puts
    for index in range(puts, len(moves)):
        while moves[put] != moves[index] & 0xFF:
            put += 1
        source, number = moves[index] >> 8, (moves[put] >> 4) & 7
        pairs[index, 0], pairs[index, 1] = _PUTS + put, source
        if source == 1 + number:
            changed = after(colour_of(seen, number), number, moves[put])
            _describe_draw(seen, changed, 1 + (moves[put] >> 7), choices[spare])
            pointers[spare], pairs[index, 1], spare = source, spare, spare + 1


@inline
def _describe_context(seen: Words, ahead: int, facts: Inputs) -> None:
    features.describe_context(seen, facts[1:])
    facts[0], deck, length = features.CONTEXT, seen[at.DECK_SIZE], seen[at.BONUS_LENGTH]
    mine, theirs, in_hand = 0, 0, 0
    for number in range(seen[at.COLOURS]):
        colour = colour_of(seen, number)
        own, other = fitting(colour.mine, colour.held), fitting(colour.theirs, colour.known)
        gain = score(colour.mine + own, length) - score(colour.mine, length)
        loss = score(colour.theirs + other, length) - score(colour.theirs, length)
        mine, theirs = mine + size(own) * (gain > 0), theirs + size(other) * (loss > 0)
        in_hand += max(gain, 0) - max(loss, 0)
    stage = (deck > 4) + (deck > 14)
    add_fact(facts, _LEAD, 0, max(0, ahead + 91) // 3, stage)
    add_fact(facts, _LEAD, 1, max(0, ahead + in_hand + 91) // 3, stage)
    earlier = seen[at.TOTALS + seen[at.TURN]] - seen[at.TOTALS + 1 - seen[at.TURN]]
    add_fact(facts, _ROUNDS, seen[at.ROUNDS] - 1 - seen[at.ROUND], max(0, earlier + 124) // 8, 0)
    add_fact(facts, _HURRY, 0, mine, deck)
    add_fact(facts, _HURRY, 1, theirs, deck)


@inline
def _describe_colour(colour: Colour, bonus_length: int, facts: Inputs) -> None:
    """The value network's inputs, with each amount turned into a fact."""
    features.describe_colour(colour, bonus_length, facts[1:])
    for index in range(1, 1 + features.FACTS):
        facts[index] = fact(_COLOUR, facts[index], 0, 0)
    for index in range(features.AMOUNTS):
        amount = facts[1 + features.FACTS + index]
        step = (amount + 80) // 4 if index in _SCORES else amount // 3
        facts[1 + features.FACTS + index] = fact(_AMOUNT, index, step, 0)
    facts[0] = PART_FACTS


@inline
def _describe_put(seen: Words, colour: Colour, put: int, ahead: int, facts: Inputs) -> None:
    discards, rank, deck = put >> 7, put & 15, seen[at.DECK_SIZE]
    playable, top = fitting(colour.mine, colour.held), top_rank(colour.pile)
    below = lower(playable, rank)
    add_fact(facts, _TAKERS, discards, rank, takers(colour, rank))
    for rival, column in enumerate((colour.mine, colour.theirs)):
        add_fact(facts, _GAP, 2 * discards + rival, rank, highest(column))
        add_fact(facts, _STAKE, 2 * discards + rival, rank, _stake(column))
    skipped = size(lower(fitting(colour.mine, colour.unseen), rank))
    add_fact(facts, _SKIPPED, discards, skipped, (deck + 3) // 6)
    add_fact(
        facts, _HELD, 4 * discards + wagers(playable), size(below & ~3), size(playable - below)
    )
    add_fact(facts, _COVERED, discards, 1 + takers(colour, top) if top >= 0 else 0, (top + 2) // 2)
    length, played = seen[at.BONUS_LENGTH], 0 if discards else single(rank)
    ahead += score(colour.mine + played, length) - score(colour.mine, length)
    add_fact(facts, _RESULT, discards, deck - 1, max(0, ahead + 61) // 4)
    add_fact(
        facts,
        _KNOWN,
        discards,
        copies(colour.held, rank) - 1,
        size(fitting(colour.theirs, colour.known)),
    )


@inline
def _describe_draw(seen: Words, colour: Colour, manner: int, facts: Inputs) -> None:
    """`manner` is 1 after playing this colour, 2 after discarding it, and otherwise 0."""
    top, under = top_rank(colour.pile), top_rank(colour.pile >> 4)
    add_fact(facts, _TEMPO, 1, seen[at.DECK_SIZE], seen[at.STALL])
    add_fact(facts, _TOP, manner, top, takers(colour, top))
    skipped = size(lower(fitting(colour.mine, colour.unseen), top) & ~3)
    add_fact(facts, _FIT, _stake(colour.mine), skipped, takers(colour, top))
    add_fact(facts, _UNCOVERED, 1 + under, takers(colour, max(0, under)), 0)


@inline
def _stake(column: int) -> int:
    """A column's multiplier, or 0 if it is not begun."""
    return (column != 0) + wagers(column)
