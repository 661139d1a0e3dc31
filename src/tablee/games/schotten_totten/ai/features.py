"""What the network reads of one stone, for the player who has just moved. It is blind to colour."""

from tablee.ai.compiled.vectors import count_bits
from tablee.ai.compiler import helper, inline
from tablee.ai.facts import Inputs, Numbering, add_fact
from tablee.ai.rng import Words
from tablee.games.schotten_totten.ai import cardsets as sets
from tablee.games.schotten_totten.ai import kernel as at
from tablee.games.schotten_totten.ai.cardsets import ALL, COLOUR_RUN, NEVER, prospect, strength

_facts = Numbering()
_DECK, _ROOM, _PLACE = _facts.grid(43, 2), _facts.grid(2, 28), _facts.grid(5, 3, 3)
# By 5 × side + kind, then 4 × cards there + cards needed.
_OUTS, _SUM = _facts.grid(10, 16, 13), _facts.grid(10, 4, 28)
_GAP, _BEATING, _STATUS = _facts.grid(5, 9, 11), _facts.grid(3, 10, 8), _facts.grid(4, 4, 9)
FACTS, MOST_FACTS, LEAD_UNIT = _facts.size, 35, 3.0

OPEN, MINE, THEIRS = range(3)
"""A stone's fate, as far as the hand tells."""


@inline
def _describe_side(rival: int, side: int, held: int, unseen: int, facts: Inputs) -> tuple[int, int]:
    """Returns a byte for each kind (32 × need + sum), and the held cards that the side awaits."""
    profile, awaited, size, is_made = 0, 0, count_bits(side), False
    for kind in range(COLOUR_RUN, -1, -1):
        need, total, fitting = (NEVER, 0, 0) if is_made else prospect(kind, side, held, unseen)
        profile |= (32 * need + total) << (8 * kind)
        if need < NEVER:
            add_fact(facts, _OUTS, 5 * rival + kind, 4 * size + need, count_bits(fitting & unseen))
            add_fact(facts, _SUM, 5 * rival + kind, need, total)
            if side and not awaited and kind >= sets.COLOUR and need <= (kind > sets.COLOUR):
                awaited = fitting & held
            is_made = need == 0 and side != 0
    return profile, awaited if size < 3 else 0


@helper
def describe_theirs(seen: Words, stone: int, facts: Inputs) -> int:
    """The facts that are the same whatever the move. Returns the other side's profile."""
    seat, owned = seen[at.TURN], seen[at.OWNED] | seen[at.OWNED + 1]
    add_fact(facts, _DECK, seen[at.DECK_SIZE], seen[at.CLAIMS_WAIT], 0)
    for rival in range(2):
        room = 0
        for other in range(9):
            filled = count_bits(seen[at.SIDES + 2 * other + (seat ^ rival)])
            room += (3 - filled) * (1 - ((owned >> other) & 1))
        add_fact(facts, _ROOM, rival, room, 0)
    beside = (5 << stone) >> 1
    mine, theirs = (seen[at.OWNED + seat] & beside, seen[at.OWNED + 1 - seat] & beside)
    add_fact(facts, _PLACE, min(stone, 8 - stone), count_bits(mine), count_bits(theirs))
    side, unseen = seen[at.SIDES + 2 * stone + 1 - seat], ~(seen[at.TABLE] | seen[at.HANDS + seat])
    return 0 if (owned >> stone) & 1 else _describe_side(1, side, 0, ALL & unseen, facts)[0]


@helper
def describe_mine(
    seen: Words, stone: int, move: int, is_here: int, their_profile: int, facts: Inputs
) -> tuple[int, int]:
    """Once the move's card is played, here or elsewhere. Returns the fate and the awaited cards."""
    seat, card = seen[at.TURN], 1 << (move >> 4)
    if ((seen[at.OWNED] | seen[at.OWNED + 1]) >> stone) & 1:
        fate = MINE if (seen[at.OWNED + seat] >> stone) & 1 else THEIRS
        add_fact(facts, _STATUS, 0, 0, 6 + fate)
        return fate, 0
    mine = seen[at.SIDES + 2 * stone + seat] | card * is_here
    theirs = seen[at.SIDES + 2 * stone + 1 - seat]
    held, unseen = seen[at.HANDS + seat] & ~card, at.unseen_by_mover(seen)
    profile, awaited = _describe_side(0, mine, held, unseen, facts)
    sure, their_best = 0, 0
    for kind in range(COLOUR_RUN + 1):
        own, other = (profile >> (8 * kind)) & 255, (their_profile >> (8 * kind)) & 255
        sure = 32 * kind + own if own < 32 else sure
        if other < 32 * NEVER:
            their_best = 32 * kind + (other & 31)
            if own < 32 * NEVER:
                needs, gap = 3 * min(own >> 5, 2) + min(other >> 5, 2), (own & 31) - (other & 31)
                add_fact(facts, _GAP, kind, needs, max(0, gap + 5))
    their_best = their_best if theirs else strength(0, unseen)
    size, their_size, stage = count_bits(mine), count_bits(theirs), (seen[at.DECK_SIZE] + 4) // 6
    wins_ties = seen[at.RANKS + 2 * stone + 1 - seat] & 1 == 0
    if their_size == 2:
        add_fact(facts, _BEATING, 0, count_bits(sets.outs(theirs, unseen, sure)), stage)
    if size == 2:
        winners = sets.outs(mine, unseen, their_best - wins_ties)
        add_fact(facts, _BEATING, 1 + (their_size == 3), count_bits(winners), stage)
    status, fate = 0, OPEN
    if sure + (wins_ties and size == 3) > their_best:
        is_proved = size == 3 and sure >= strength(theirs, unseen | held)
        status, fate = 1 + is_proved, MINE if size == 3 else OPEN
    elif their_size == 3 and strength(mine, held | unseen) <= their_best:
        status, fate = 3, THEIRS
    elif sure == their_best:
        status = 4
    add_fact(facts, _STATUS, size, their_size, status)
    return fate, awaited
