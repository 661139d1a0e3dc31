"""What the network is told of a position, for a seat that has just ended its turn.

A position is a list of facts. Each kind of fact is a small grid, such as tokens × number of
players, and a fact is one cell of it. Colours and numbers are never named: a card is described by
what it would do, so that what is learned of one holds for all.

A seat that has left still moves, so it is described too, but always as far from the goal.
"""

from tablee.ai.compiler import helper, inline
from tablee.ai.rng import Words
from tablee.ai.vectors import bit_length, count_bits, lowest_bit
from tablee.games.time_splicers.ai import layout as at
from tablee.games.time_splicers.ai import piles
from tablee.games.time_splicers.ai.kernel import has_left, playable_from
from tablee.games.time_splicers.ai.piles import FREEZE, NUMBERED, SINGULARITIES, UNKNOWN, VORTEX
from tablee.games.time_splicers.timeline import COMPLETE_LENGTH

Grid = tuple[int, int, int, int]
"""The number of a grid's first fact, and its three sides."""

_sizes: list[int] = []


def _grid(first: int, second: int, third: int) -> Grid:
    _sizes.append(first * second * third)
    return sum(_sizes[:-1]), first, second, third


_STANCES, _ROLES, _URGENCIES = 26, 4, 4
_HARMLESS_NEED = 6
"""That of a player with no crystal, under the usual goal."""

_CROWD = _grid(5, 5, 1)
_CLOCK = _grid(7, 5, 2)
_NEED = _grid(15, 3, 1)
_RACE = _grid(8, 8, 2)
_LEAD = _grid(15, 3, 1)
_TOKENS = _grid(7, 2, 3)
_HAND = _grid(8, 2, 3)
_SPECIALS = _grid(3, 3, 3)
_STANCE = _grid(_STANCES, 3, 2)
_STEPS = _grid(3, 2, _STANCES)
_HOPES = _grid(4, 6, 3)
_CARD_NOW = _grid(6, 6, 2)
_CARD_LATER = _grid(6, 5, 2)
_CARD_NUMBER = _grid(3, 3, 4)
_SUIT = _grid(5, 5, 2)
_LINE = _grid(5, 6, 4)
_LINE_END = _grid(5, 4, 2)
_LINE_OUTS = _grid(4, 6, 2)
_RIVAL_NEED = _grid(10, _ROLES, 1)
_RIVAL_STANCE = _grid(_STANCES, _ROLES, 2)
_RIVAL_THREAT = _grid(_STANCES, _URGENCIES, 1)
_RIVAL_TOKENS = _grid(5, _ROLES, _URGENCIES)
_RIVAL_HAND = _grid(4, 3, 3)
_RIVAL_OUTS = _grid(6, 4, _ROLES)
_RIVAL_ROOM = _grid(6, 4, 2)
_RIVAL_STEPS = _grid(3, 2, 4 * 3)
_CROSSING = _grid(4, 4, 4)

FACTS = sum(_sizes)
MOST_FACTS = 11 + 3 * 7 + 4 * 4 + 9 * (at.MOST_SEATS - 1)


@helper
def describe(state: Words, seat: int, facts: Words) -> int:
    """Write the facts, and return how many there are."""
    return describe_among(state, seat, (1 << state[at.PLAYERS]) - 1, facts)


@helper
def describe_among(state: Words, seat: int, seats: int, facts: Words) -> int:
    """As if only these seats (one bit each) played. The others' meeples and freezes still count."""
    table, hand = state[at.TABLE], state[at.HAND + seat]
    unseen = NUMBERED & ~(table | hand | state[at.DISCARDS])
    scoring = (piles.run_makers(table, table) | _completers(table)) & ~table
    count = _race(state, seat, seats, facts, 0)
    count = _own_means(state, seat, seats, unseen, scoring, facts, count)
    count = _own_cards(state, seat, unseen, scoring, facts, count)
    count = _timelines(state, seat, unseen, scoring, facts, count)
    return _rivals(state, seat, seats, unseen, scoring, facts, count)


@inline
def _note(facts: Words, count: int, grid: Grid, first: int, second: int, third: int) -> int:
    """Add a fact. A value past the side of its grid counts as the last."""
    row = min(first, grid[1] - 1) * grid[2] + min(second, grid[2] - 1)
    facts[count] = grid[0] + row * grid[3] + min(third, grid[3] - 1)
    return count + 1


@inline
def _race(state: Words, seat: int, seats: int, facts: Words, count: int) -> int:
    players, mine, best = count_bits(seats), state[at.CRYSTALS + seat], _best_rival(state, seat)
    last = state[at.GOAL] - 1
    rounds_left = (state[at.MAX_TURNS] - state[at.TURNS_FINISHED]) // state[at.PLAYERS]
    clock = bit_length(rounds_left)
    timelines = count_bits(piles.colours_in(state[at.TABLE]))
    later = count_bits(seats >> (seat + 1))
    count = _note(facts, count, _CROWD, players - 2, timelines, 0)
    count = _note(facts, count, _CLOCK, clock, max(mine - best + 2, 0), later)
    count = _note(facts, count, _NEED, last - mine, players - 2, 0)
    count = _note(facts, count, _RACE, last - mine, last - best, players - 2)
    return _note(facts, count, _LEAD, max(mine - best + 7, 0), players - 2, 0)


@inline
def _own_means(
    state: Words, seat: int, seats: int, unseen: int, scoring: int, facts: Words, count: int
) -> int:
    hand, here = state[at.HAND + seat], state[at.SPOT + seat]
    tokens, crowd = state[at.TOKENS + seat], count_bits(seats) - 2
    stance, within_reach = _stance(state, seat, seat), unseen & _reach(state, seat)
    along, across = _steps(state, seat)
    vortexes, freezes = piles.copies(hand, VORTEX), piles.copies(hand, FREEZE)
    markers = count_bits(state[at.FROZEN] >> 4 * seat & 15)
    outs, room = count_bits(within_reach & scoring), (count_bits(within_reach) + 1) // 2
    count = _note(facts, count, _TOKENS, tokens, state[at.CRYSTALS + seat], crowd)
    count = _note(facts, count, _HAND, piles.size(hand), int(here < 0), _at_stake(state, seat))
    count = _note(facts, count, _SPECIALS, vortexes, freezes, markers)
    count = _note(facts, count, _STANCE, stance, crowd, tokens)
    count = _note(facts, count, _STEPS, count_bits(along), count_bits(across), stance)
    return _note(facts, count, _HOPES, outs, room, piles.copies(hand, UNKNOWN))


@inline
def _own_cards(state: Words, seat: int, unseen: int, scoring: int, facts: Words, count: int) -> int:
    table, here = state[at.TABLE], state[at.SPOT + seat]
    hand, reach = state[at.HAND + seat] & NUMBERED, _reach(state, seat)
    own_suit = piles.suit(here & 3) if here >= 0 else 0
    # From the faintest promise of a run to the surest.
    promises = (
        piles.run_makers(hand, unseen),
        piles.run_makers(table, unseen),
        piles.run_makers(hand, hand),
        piles.run_makers(hand, table),
    )
    left = hand
    while left:
        card = lowest_bit(left)
        left &= left - 1
        length = count_bits(table & piles.suit(card & 3))
        parallel = count_bits(table & piles.same_number(card))
        place = 0 if own_suit >> card & 1 else 1 if length else 2
        access = 2 * place + (reach >> card & 1)
        effect = 5 if scoring >> card & 1 else 4 if parallel >= 2 else min(length, 3)
        promise = 0
        for rank in range(len(promises)):
            promise = rank + 1 if promises[rank] >> card & 1 else promise
        twins = count_bits(hand & piles.same_number(card)) - 1
        from_edge = min((card >> 2) - 1, 13 - (card >> 2))
        count = _note(facts, count, _CARD_NOW, access, effect, state[at.TOKENS + seat])
        count = _note(facts, count, _CARD_LATER, access, promise, SINGULARITIES >> card & 1)
        count = _note(facts, count, _CARD_NUMBER, parallel, twins, from_edge)
    return count


@inline
def _timelines(state: Words, seat: int, unseen: int, scoring: int, facts: Words, count: int) -> int:
    hand = state[at.HAND + seat]
    for colour in range(4):
        suit = piles.suit(colour)
        length = count_bits(state[at.TABLE] & suit)
        standing = state[at.STANDING] >> colour & at.EVERY_SEAT
        on_it = standing >> 4 * seat & 1
        count = _note(facts, count, _SUIT, length, count_bits(hand & suit), on_it)
        if length:
            frozen = state[at.FROZEN] >> colour & at.EVERY_SEAT
            by_me = frozen >> 4 * seat & 1
            freezes = by_me + 2 * (count_bits(frozen) > by_me)
            company = on_it + 2 * (count_bits(standing) - on_it)
            company = min(company, 4 + on_it)
            top = suit & SINGULARITIES
            where = 3 if top & state[at.TABLE] else 2 if top & hand else 1 if top & unseen else 0
            outs, held = count_bits(scoring & suit & unseen), count_bits(scoring & suit & hand)
            count = _note(facts, count, _LINE, length - 1, company, freezes)
            count = _note(facts, count, _LINE_END, length - 1, where, on_it)
            count = _note(facts, count, _LINE_OUTS, outs, company, held)
    return count


@inline
def _rivals(
    state: Words, seat: int, seats: int, unseen: int, scoring: int, facts: Words, count: int
) -> int:
    players, best = count_bits(seats), _best_rival(state, seat)
    outs = unseen & scoring
    own_line, own_across = _timeline(state, seat), _steps(state, seat)[1]
    rival = seat
    for order in range(1, players):
        later = seats & -(2 << rival)
        rival = lowest_bit(later if later else seats)
        role = 0 if players == 2 else 1 if order == 1 else 2 if order < players - 1 else 3
        crystals, tokens = state[at.CRYSTALS + rival], state[at.TOKENS + rival]
        need = state[at.GOAL] - 1 - crystals
        urgency = need if need < 2 else 2 if crystals == best else 3
        if has_left(state, rival):
            need, urgency = max(state[at.GOAL] - 1, _HARMLESS_NEED), 3
        stance, reach = _stance(state, rival, seat), _reach(state, rival)
        line, (along, across) = _timeline(state, rival), _steps(state, rival)
        company = 0 if not line else 1 if line == own_line else 2
        crossings = (across & own_line != 0) + 2 * (own_across & line != 0)
        held = max(piles.size(state[at.HAND + rival]) - 4, 0)
        near = 5 if outs & reach & state[at.KEPT] else min(count_bits(outs & reach), 4)
        far = count_bits(outs & ~reach) if tokens else 0
        room = (count_bits(unseen & reach) + 1) // 2
        length = count_bits(line)
        count = _note(facts, count, _RIVAL_NEED, need, role, 0)
        count = _note(facts, count, _RIVAL_STANCE, stance, role, tokens)
        count = _note(facts, count, _RIVAL_THREAT, stance, urgency, 0)
        count = _note(facts, count, _RIVAL_TOKENS, tokens, role, urgency)
        count = _note(facts, count, _RIVAL_HAND, held, company, _at_stake(state, rival))
        count = _note(facts, count, _RIVAL_OUTS, near, far, role)
        count = _note(facts, count, _RIVAL_ROOM, room, length, int(company == 1))
        setting = 3 * min(length, 3) + company
        count = _note(facts, count, _RIVAL_STEPS, count_bits(along), count_bits(across), setting)
        count = _note(facts, count, _CROSSING, count_bits(own_line), length, crossings)
    return count


@inline
def _stance(state: Words, seat: int, observer: int) -> int:
    """Where a seat stands: on how long a timeline, with whom, and whether it is frozen."""
    here = state[at.SPOT + seat]
    if here < 0:
        return int(at.IN_PORTAL - here)
    others = state[at.STANDING] >> (here & 3) & at.EVERY_SEAT & ~(1 << 4 * seat)
    if seat == observer:
        company = min(count_bits(others), 3)
    else:
        company = (others >> 4 * observer & 1) + 2 * (others & ~(1 << 4 * observer) != 0)
    length = min(count_bits(state[at.TABLE] & piles.suit(here & 3)), 3)
    frozen = state[at.FROZEN] >> (here & 3) & at.EVERY_SEAT != 0
    return int(2 + 8 * (length - 1) + 2 * company + frozen)


@inline
def _timeline(state: Words, seat: int) -> int:
    """The cards of the timeline where a seat stands, if any."""
    return int(state[at.TABLE] & piles.FIRST_COLOUR * (state[at.STANDING] >> 4 * seat & 15))


@inline
def _steps(state: Words, seat: int) -> tuple[int, int]:
    """Where a seat could move from its card: along its timeline, and across to another."""
    table, here = state[at.TABLE], state[at.SPOT + seat]
    if here < 0:
        return 0, 0
    others = table ^ 1 << here
    return others & piles.span_around(table, here), others & piles.same_number(here)


@inline
def _reach(state: Words, seat: int) -> int:
    """The cards that a seat could play next without a jump."""
    here = state[at.SPOT + seat]
    if here < 0:
        return NUMBERED if here == at.IN_PORTAL else 0
    return playable_from(state[at.TABLE], here)


@inline
def _at_stake(state: Words, seat: int) -> int:
    """What an overflow would cost: nothing, a crystal or a token."""
    crystals = 0 if has_left(state, seat) else state[at.CRYSTALS + seat]
    return 2 if state[at.TOKENS + seat] else min(crystals, 1)


@inline
def _best_rival(state: Words, seat: int) -> int:
    best = 0
    for other in range(state[at.PLAYERS]):
        if other != seat and not has_left(state, other):
            best = max(best, state[at.CRYSTALS + other])
    return best


@inline
def _completers(table: int) -> int:
    """The cards that would set off a complete collapse."""
    cards = 0
    for colour in range(4):
        suit = piles.suit(colour)
        if count_bits(table & suit) >= COMPLETE_LENGTH - 1:
            cards |= suit if table & suit & SINGULARITIES else suit & SINGULARITIES
    return cards
