"""The network's inputs: facts and amounts for each colour, and facts of their shared context."""

from typing import NamedTuple

from tablee.ai.compiler import helper, inline
from tablee.ai.facts import Inputs, Numbering, fact
from tablee.ai.rng import Words
from tablee.games.lost_cities import habits
from tablee.games.lost_cities.ai import layout as at
from tablee.games.lost_cities.ai.cardsets import (
    RANKS,
    accepts,
    fitting,
    highest,
    lower,
    score,
    single,
    size,
    total,
    wagers,
)
from tablee.games.lost_cities.ai.codec import off_the_table
from tablee.games.lost_cities.ai.kernel import column, held_in, top_rank

FACTS, AMOUNTS, CONTEXT = 20, 11, 11 + habits.REMEMBERED
"""How many inputs a colour has of each kind, and how many the context has."""

_colour, _context = Numbering(), Numbering()
_NUMBER, _HELD_WAGERS = _colour.grid(10, 5, 4), _colour.grid(4, 4)
_HIDDEN_WAGERS, _COLUMN = _colour.grid(4, 2, 4), _colour.grid(2, RANKS, 4)
_MY_BONUS, _THEIR_BONUS = _colour.grid(10, 7), _colour.grid(10, 2)
_PILE, _NEGLECT, _STEP = _colour.grid(2, RANKS + 1, 4), _colour.grid(4, 5, 2), _colour.grid(6, 4)
_DECK, _STAGE, _OPTION = _context.grid(63), _context.grid(16), _context.grid(3, 2)
_STALL, _TAKES, _DISCARDS = _context.grid(8), _context.grid(8, 4), _context.grid(12, 8)
_PASSES, _SKIPS, _OPENED = _context.grid(8), _context.grid(12, 8), _context.grid(12, 7)
_RECENT = _context.grid(habits.REMEMBERED, habits.MANNERS)
COLOUR_FACTS, CONTEXT_FACTS = _colour.size, _context.size


class Colour(NamedTuple):
    """What the seat to move knows of one colour. All but the last three are sets."""

    mine: int
    theirs: int
    held: int
    known: int  # to be in the other hand
    unseen: int
    piled: int
    pile: int
    discards: int  # by the other player
    idle: int  # turns since the other player added to their column, up to REMEMBERED


@helper
def colour_of(seen: Words, colour: int) -> Colour:
    seat, other = seen[at.TURN], at.MAX_COLOURS * (1 - seen[at.TURN]) + colour
    held, known = held_in(seen[at.HANDS + seat], colour), seen[at.KNOWN + other]
    mine, theirs = column(seen, seat, colour), column(seen, 1 - seat, colour)
    unseen, idle = off_the_table(seen, colour) - held - known, habits.REMEMBERED
    for ago in range(habits.REMEMBERED - 1, -1, -1):
        put = (seen[at.RECENT + 1 - seat] >> (8 * ago)) & 0xFF
        idle = ago if ((put & 7) == colour) & (put >> 3 > habits.DISCARDED) else idle
    piled, pile = seen[at.PILED + colour], seen[at.PILES + colour]
    return Colour(mine, theirs, held, known, unseen, piled, pile, seen[at.DISCARDS + other], idle)


@inline
def after(before: Colour, colour: int, move: int) -> Colour:
    """A colour once a move is made, but before any card from the deck is seen."""
    mine, theirs, held, known, unseen, piled, pile, discards, idle = before
    card = single(move & 15) if ((move >> 4) & 7) == colour else 0
    if card and move & at.DISCARD:
        pile, piled = (pile << 4) | ((move & 15) + 1), piled + card
    else:
        mine += card
    if move >> 8 == colour + 1:
        taken = single(top_rank(pile))
        held, pile, piled = held + taken, pile >> 4, piled - taken
    return Colour(mine, theirs, held - card, known, unseen, piled, pile, discards, idle)


@helper
def describe_colour(colour: Colour, bonus_length: int, out: Inputs) -> None:
    mine, theirs, held, known, unseen, piled, pile, discards, idle = colour
    for bit in range(2, RANKS + 1):
        place = ((unseen >> bit) & 1) + 2 * ((held >> bit) & 1) + 3 * ((known >> bit) & 1)
        place += 4 * ((piled >> bit) & 1)
        out[bit - 2] = fact(_NUMBER, bit - 2, place, takers(colour, bit - 1))
    playable, my_hopes = fitting(mine, held), fitting(mine, unseen)
    their_hopes, theirs_soon = fitting(theirs, unseen), theirs + fitting(theirs, known)
    my_stake, their_stake = 1 + wagers(mine + playable), 1 + wagers(theirs)

    out[10] = fact(_HELD_WAGERS, wagers(held), takers(colour, 0), 0)
    out[11] = fact(_HIDDEN_WAGERS, wagers(unseen), wagers(known), takers(colour, 0))
    out[12] = fact(_COLUMN, 0, highest(mine), wagers(mine))
    out[13] = fact(_COLUMN, 1, highest(theirs), wagers(theirs))
    out[14] = fact(_MY_BONUS, max(0, bonus_length - size(mine)), size(playable), 0)
    out[15] = fact(_THEIR_BONUS, max(0, bonus_length - size(theirs)), theirs_soon - theirs, 0)
    for depth in range(2):
        rank = top_rank(pile >> (4 * depth))
        out[16 + depth] = fact(_PILE, depth, rank + 1, takers(colour, max(0, rank)))
    out[18] = fact(_NEGLECT, discards, idle, theirs)
    numbers = playable & ~3
    step = 1 + size(my_hopes & ((numbers & -numbers) - 1) & ~3) if numbers else 0
    out[19] = fact(_STEP, step, my_stake - 1, 0)

    out[FACTS], out[FACTS + 1] = score(mine, bonus_length), score(mine + playable, bonus_length)
    out[FACTS + 2], out[FACTS + 3] = total(my_hopes) * my_stake // 2, 5 * size(my_hopes)
    out[FACTS + 4], out[FACTS + 5] = 10 * size(playable), score(theirs, bonus_length)
    out[FACTS + 6] = score(theirs_soon, bonus_length)
    out[FACTS + 7], out[FACTS + 8] = total(their_hopes) * their_stake // 2, 5 * size(their_hopes)
    out[FACTS + 9] = total(fitting(theirs, held)) * their_stake
    out[FACTS + 10] = total(lower(my_hopes, highest(playable))) * my_stake


@inline
def takers(colour: Colour, rank: int) -> int:
    """Whose columns accept this rank, as two bits."""
    return 2 * accepts(colour.mine, rank) + accepts(colour.theirs, rank)


@helper
def describe_context(seen: Words, out: Inputs) -> None:
    """The deck, the options, and how the other player has behaved in this round."""
    other, deck = 1 - seen[at.TURN], seen[at.DECK_SIZE]
    discards, played, opened = 0, 0, 0
    for colour in range(at.MAX_COLOURS):
        discards += seen[at.DISCARDS + at.MAX_COLOURS * other + colour]
        played += size(column(seen, other, colour))
        opened += column(seen, other, colour) != 0
    # The first few turns tell the most about a player, so they are counted one by one.
    turns = min(discards + played, 3 + (discards + played) // 2, 11)
    out[0], out[1] = fact(_DECK, deck, 0, 0), fact(_STAGE, deck >> 2, 0, 0)
    out[2] = fact(_OPTION, 0, seen[at.LOWEST] - 1, 0)
    out[3] = fact(_OPTION, 1, seen[at.COLOURS] - 5, 0)
    out[4], out[5] = fact(_OPTION, 2, seen[at.TAKE_BACK], 0), fact(_STALL, seen[at.STALL], 0, 0)
    out[6] = fact(_TAKES, deck >> 3, seen[at.TAKES + other], 0)
    out[7] = fact(_DISCARDS, turns, discards, 0)
    out[8] = fact(_PASSES, seen[at.PASSES + other], 0, 0)
    out[9] = fact(_SKIPS, turns, seen[at.SKIPS + other] // (1 + turns // 4), 0)
    out[10] = fact(_OPENED, turns, opened, 0)
    for ago in range(habits.REMEMBERED):
        out[11 + ago] = fact(_RECENT, ago, (seen[at.RECENT + other] >> (8 * ago + 3)) & 7, 0)
