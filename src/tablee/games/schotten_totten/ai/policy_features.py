"""The policy network's inputs. A part is a stone.

A move's two choices are what its card does at its stone, and what the card could have done at the
other stone that wants it most.
"""

from tablee.ai.compiled.interfaces import PolicyInputs
from tablee.ai.compiled.vectors import count_bits, lowest_bit
from tablee.ai.compiler import helper, inline
from tablee.ai.facts import Inputs, Numbering, add_fact, fact
from tablee.ai.rng import Words
from tablee.games.schotten_totten.ai import afterstates, features
from tablee.games.schotten_totten.ai import kernel as at
from tablee.games.schotten_totten.ai.cardsets import (
    ALL,
    BLUES,
    COLOUR,
    COLOUR_RUN,
    NEVER,
    ONES,
    RUN,
    THREE_OF_A_KIND,
    prospect,
    strength,
    top_sum,
)
from tablee.games.schotten_totten.ai.features import describe_mine, describe_theirs
from tablee.games.schotten_totten.cards import HAND_SIZE, STONES
from tablee.games.schotten_totten.view import REMEMBERED

_WORTHS = 21
"""How many answers `_worth` has."""

_facts = Numbering()
_STONE, _PLAYED = _facts.grid(features.FACTS), _facts.grid(features.FACTS)
_STAGE, _SCORE, _OWNED = _facts.grid(43, 2), _facts.grid(4, 21), _facts.grid(5, 5, 2)
_HAND, _LAID, _NUMBER = _facts.grid(27, 3), _facts.grid(2, 4, 28), _facts.grid(2, 9, 3)
_WANTED, _FRESH = _facts.grid(_WORTHS, 9), _facts.grid(27, 5)
_ALSO_WANTED, _PROVES, _SHOWS = _facts.grid(_WORTHS, 3), _facts.grid(4, 2, 2), _facts.grid(4, 4, 3)
_PASS, _AGE = _facts.grid(1), _facts.grid(3, 1 + COLOUR_RUN, 1 + REMEMBERED // 2)

FACTS, PARTS, PART_FACTS = _facts.size, 1 + STONES, features.MOST_FACTS + 3
LEAD_UNIT, IN_A_ROW, CHOICE_FACTS = features.LEAD_UNIT, True, 19
POINT, COST, TRUST = afterstates.POINT, 24, (0.35, 0.2, 0.005, 0.15)
# Each move has a choice. After those each card has two: for the stone that wants it most, and for
# when it is played at that very stone.
CHOICES = at.MAX_MOVES + 2 * HAND_SIZE


@helper
def describe(seen: Words, moves: Words, inputs: PolicyInputs) -> None:
    """`moves` go by card, and each card has the same open stones."""
    parts, choices, pointers, pairs = inputs
    seat, stones = seen[at.TURN], at.open_stones(seen) * (moves[0] != at.PASS)
    _describe_context(seen, parts[0])
    width, column, empty_column = count_bits(stones), 0, -1
    for stone in range(STONES):
        facts = parts[1 + stone]
        profile = describe_theirs(seen, stone, facts)
        describe_mine(seen, stone, at.PASS, 0, profile, facts)
        mine, theirs = seen[at.SIDES + 2 * stone + seat], seen[at.SIDES + 2 * stone + 1 - seat]
        for rival, side in enumerate((mine, theirs)):
            add_fact(facts, _LAID, rival, count_bits(side), top_sum(side, count_bits(side)))
        if theirs and profile:
            _describe_age(seen, stone, count_bits(theirs), profile, facts)
        if not (stones >> stone) & 1:
            continue
        for index in range(column, len(moves), width):
            pointers[index], pairs[index, 0] = 1 + stone, index
            if mine | theirs or empty_column < 0:
                _describe_play(seen, moves[index], profile, choices[index])
            else:
                # A card does the same at every stone that has no card yet.
                for cell in range(1 + CHOICE_FACTS):
                    choices[index, cell] = choices[index - column + empty_column, cell]
        empty_column, column = empty_column if mine | theirs else column, column + 1
    if not stones:
        add_fact(choices[0], _PASS, 0, 0, 0)
        pointers[0] = pairs[0, 0] = pairs[0, 1] = 0
        return
    for slot in range(len(moves) // width):
        choice = at.MAX_MOVES + 2 * slot
        _describe_card(seen, moves[slot * width] >> 4, choice, inputs)
        for index in range(slot * width, (slot + 1) * width):
            pairs[index, 1] = choice + (pointers[index] == pointers[choice])


@inline
def _describe_context(seen: Words, facts: Inputs) -> None:
    seat = seen[at.TURN]
    add_fact(facts, _STAGE, seen[at.DECK_SIZE], seen[at.CLAIMS_WAIT], 0)
    earlier = seen[at.TOTALS + seat] - seen[at.TOTALS + 1 - seat]
    add_fact(facts, _SCORE, (seen[at.ROUNDS] > 1) + seen[at.ROUNDS_LEFT], earlier + 10, 0)
    mine, theirs = count_bits(seen[at.OWNED + seat]), count_bits(seen[at.OWNED + 1 - seat])
    add_fact(facts, _OWNED, mine, theirs, seen[at.CLAIMS_WAIT])


@inline
def _describe_age(seen: Words, stone: int, size: int, profile: int, facts: Inputs) -> None:
    """How long ago the rival played here, which hints at whether they hold what the side awaits."""
    best = 0
    for kind in range(COLOUR_RUN + 1):
        best = kind if (profile >> (8 * kind)) & 255 < 32 * NEVER else best
    add_fact(facts, _AGE, size - 1, best, at.moves_since(seen, stone, 0))


@inline
def _describe_play(seen: Words, move: int, their_profile: int, facts: Inputs) -> None:
    stone = move & 15
    describe_mine(seen, stone, move, 1, their_profile, facts)
    for index in range(1, 1 + facts[0]):
        facts[index] = fact(_PLAYED, facts[index], 0, 0)
    laid = count_bits(seen[at.SIDES + 2 * stone + seen[at.TURN]])
    add_fact(facts, _NUMBER, 0, (move >> 4) % 10, laid)


@helper
def _describe_card(seen: Words, card: int, choice: int, inputs: PolicyInputs) -> None:
    """Write a card's two choices, and add what it could begin to the context."""
    seat, bit, stones = seen[at.TURN], 1 << card, at.open_stones(seen)
    held, unseen = seen[at.HANDS + seat] & ~bit, at.unseen_by_mover(seen)
    # Each is 16 × worth + part.
    first, second, third, empty = 0, 0, 0, 0
    while stones:
        stone, stones = lowest_bit(stones), stones & (stones - 1)
        side = seen[at.SIDES + 2 * stone + seat]
        worth = _worth(side, card, held, unseen) if side else 0
        found, empty = (16 * worth + 1 + stone) * (worth > 0), empty + (side == 0)
        first, second, third = (
            max(first, found),
            max(second, min(first, found)),
            max(third, min(second, found)),
        )
    fresh = 0
    for kind in COLOUR_RUN, THREE_OF_A_KIND, COLOUR:
        fresh = 3 * fresh + min(2, prospect(kind, bit, held, unseen)[0])
    add_fact(inputs.parts[0], _HAND, fresh, (first > 0) + (second > 0), 0)
    proved, (runs, threes) = _proved_by(seen, bit), _awaited_by_rival(seen, card, unseen)
    stage = (seen[at.DECK_SIZE] + 5) // 6
    for place, (best, other) in enumerate(((first, second), (second, third))):
        facts, inputs.pointers[choice + place] = inputs.choices[choice + place], best & 15
        add_fact(facts, _WANTED, best >> 4, stage, 0)
        add_fact(facts, _ALSO_WANTED, other >> 4, stage // 3, 0)
        add_fact(facts, _FRESH, fresh, empty, 0)
        add_fact(facts, _NUMBER, 1, card % 10, stage // 3)
        wins = at.wins_round(seen[at.OWNED + seat] | proved)
        add_fact(facts, _PROVES, count_bits(proved), int(wins), seen[at.CLAIMS_WAIT])
        add_fact(facts, _SHOWS, runs, threes, stage // 3)


@inline
def _worth(side: int, card: int, held: int, unseen: int) -> int:
    """From 0 up: the best kind that a side could still make with a card, and how near it is."""
    for kind in range(COLOUR_RUN, RUN - 1, -1):
        need = prospect(kind, side | (1 << card), held, unseen)[0]
        if need < NEVER and (kind > RUN or need == 0):
            return 5 * (kind - RUN) + 2 * (need == 0) + int(count_bits(side))
    return 0


@inline
def _proved_by(seen: Words, bit: int) -> int:
    """The stones that the mover could claim once this card is on the table, wherever it goes."""
    seat, proved = seen[at.TURN], 0
    waiting = seen[at.COMPLETE + seat] & ~(seen[at.OWNED] | seen[at.OWNED + 1])
    while waiting:
        stone, waiting = lowest_bit(waiting), waiting & (waiting - 1)
        best = strength(seen[at.SIDES + 2 * stone + 1 - seat], ALL & ~(seen[at.TABLE] | bit))
        proved |= (seen[at.RANKS + 2 * stone + seat] > 2 * best) << stone
    return proved


@inline
def _awaited_by_rival(seen: Words, card: int, unseen: int) -> tuple[int, int]:
    """How many of the rival's sides hope for this card: for a colour run, and for three of a kind.

    Playing it tells the rival that it will never come.
    """
    rival, runs, threes = 1 - seen[at.TURN], 0, 0
    closed = seen[at.OWNED] | seen[at.OWNED + 1] | seen[at.COMPLETE + rival]
    for stone in range(STONES):
        side = seen[at.SIDES + 2 * stone + rival]
        if side and not (closed >> stone) & 1:
            threes += side & ~(ONES << (card % 10)) == 0
            if side & ~(BLUES << (card - card % 10)) == 0:
                runs += prospect(COLOUR_RUN, side | (1 << card), 0, unseen)[0] < NEVER
    return runs, threes
