"""The rules again, on bits, for speed. Tests hold them equal to the readable ones."""

from tablee.ai.compiled.vectors import bit_length, count_bits, lowest_bit
from tablee.ai.compiler import helper, inline
from tablee.ai.rng import Words, below
from tablee.games.time_splicers.ai import cardsets
from tablee.games.time_splicers.ai import layout as at
from tablee.games.time_splicers.ai.cardsets import FREEZE, NUMBERED, UNKNOWN, VORTEX
from tablee.games.time_splicers.board import (
    FIXED_POINT_CARDS,
    FREEZE_MARKERS,
    PAYING_LENGTH,
    STARTING_TOKENS,
)
from tablee.games.time_splicers.rules import HAND_LIMIT, HAND_SIZE
from tablee.games.time_splicers.timeline import COMPLETE_LENGTH

SIZE, MAX_MOVES = at.SIZE, at.MAX_MOVES

Targets = tuple[int, int, int, int, int, int]

_MAY_PORTAL, _MAY_FREEZE, _MAY_END = 1, 2, 4


@helper
def deal(state: Words) -> None:
    """Start a game, keeping the state's options, generator and source of cards."""
    source = state[at.SOURCE]
    for cell in range(at.LEFT, at.SIZE):
        state[cell] = 0
    state[at.SOURCE], state[at.LAST_VERB] = source, at.END
    state[at.DECK], state[at.DECK_SIZE] = state[at.ALL_CARDS], cardsets.size(state[at.ALL_CARDS])
    for seat in range(state[at.PLAYERS]):
        state[at.SPOT + seat], state[at.TOKENS + seat] = at.DISPLACED, STARTING_TOKENS
        _draw(state, seat, HAND_SIZE)
    _reveal(state)


@inline
def players(state: Words) -> int:
    return int(state[at.PLAYERS])


@inline
def turn(state: Words) -> int:
    return int(state[at.TURN])


@inline
def is_over(state: Words) -> bool:
    return bool(state[at.PHASE] == at.OVER)


@inline
def score_of(state: Words, seat: int) -> int:
    return int(state[at.CRYSTALS + seat])


@inline
def place_of(state: Words, seat: int) -> int:
    """How many seats are ahead of this one. Those that have left are behind all the others."""
    ahead = 0
    for other in range(state[at.PLAYERS]):
        is_richer = score_of(state, other) > score_of(state, seat)
        ahead += not has_left(state, other) and (is_richer or has_left(state, seat))
    return ahead


@inline
def has_left(state: Words, seat: int) -> bool:
    return bool((state[at.LEFT] >> seat) & 1)


@inline
def targets(state: Words) -> Targets:
    """The legal cards for move, play, vortex, jump and land; then portal, freeze and end."""
    seat, table, phase = state[at.TURN], state[at.TABLE], state[at.PHASE]
    hand, here = state[at.HAND + seat], state[at.SPOT + seat]
    if phase >= at.LANDING:
        return 0, 0, 0, 0, table if phase == at.LANDING else 0, 0
    if here < 0:
        return table, hand & NUMBERED, 0, 0, 0, 0
    elsewhere = table ^ (1 << here)
    jumps = elsewhere if state[at.TOKENS + seat] else 0
    frozen = (state[at.FROZEN] >> (4 * seat)) & 15
    has_marker = (count_bits(frozen) < FREEZE_MARKERS) & (((frozen >> (here & 3)) & 1) == 0)
    freeze = _MAY_FREEZE * (has_marker & (cardsets.copies(hand, FREEZE) > 0))
    if phase == at.ACTED:
        return 0, 0, 0, jumps, 0, freeze | _MAY_END
    steps = elsewhere & (cardsets.span_around(table, here) | cardsets.same_number(here))
    vortexes = elsewhere if cardsets.copies(hand, VORTEX) else 0
    return steps, hand & playable_from(table, here), vortexes, jumps, 0, freeze | _MAY_PORTAL


@inline
def playable_from(table: int, here: int) -> int:
    """The cards that a meeple could play from a card, if its owner held them."""
    parallel = (cardsets.colours_in(table) ^ 15) << (here & ~3)
    return (cardsets.span_around(table, here) | parallel) & ~table


@inline
def move_to(group: int, bit: int) -> int:
    """The move for one bit of one of the `targets`."""
    return 64 * (group + bit) if group == at.PORTAL else 64 * group + bit


@helper
def legal_moves(state: Words, moves: Words) -> int:
    """Write the legal moves, and return how many there are."""
    count = 0
    groups = targets(state)
    for group in range(len(groups)):
        left = groups[group]
        while left:
            moves[count] = move_to(group, lowest_bit(left))
            count += 1
            left &= left - 1
    return count


@helper
def play(state: Words, move: int) -> None:
    """Make a legal move."""
    seat, verb, card = state[at.TURN], move >> 6, move & 63
    here = state[at.SPOT + seat]
    state[at.LAST_VERB] = verb
    if verb == at.END:
        _end_turn(state, seat)
    elif verb == at.PUT_FREEZE:
        state[at.HAND + seat] -= 1 << FREEZE
        state[at.FROZEN] |= 1 << (4 * seat + (here & 3))
    elif verb == at.LAND:
        _land(state, card)
        state[at.PHASE] = at.ACTED
    else:
        held = state[at.CRYSTALS + seat]
        _travel(state, seat, verb, card)
        if (state[at.UNPAID] >> seat) & 1:
            state[at.CRYSTALS + seat] = held
        if state[at.CRYSTALS + seat] >= state[at.GOAL]:
            state[at.PHASE] = at.OVER
            return
        if not state[at.TABLE]:
            _reveal(state)
        if verb == at.PORTAL:
            _draw(state, seat, 2)
            _end_turn(state, seat)
        elif verb == at.MOVE and here != at.IN_PORTAL:
            _draw(state, seat, 1)


@inline
def _travel(state: Words, seat: int, verb: int, card: int) -> None:
    """Pay for a move, take the meeple there, and resolve the collapses."""
    if verb == at.JUMP:
        state[at.TOKENS + seat] -= 1
    elif verb != at.PORTAL:
        state[at.PHASE] = at.ACTED
    if verb == at.USE_VORTEX:
        state[at.HAND + seat] -= 1 << VORTEX
        state[at.DISCARDS] += 1 << VORTEX
    elif verb == at.PLAY:
        state[at.HAND + seat] -= 1 << card
        state[at.TABLE] += 1 << card
        lined_up = count_bits(state[at.TABLE] & cardsets.same_number(card))
        state[at.TOKENS + seat] += lined_up >= FIXED_POINT_CARDS
    _go(state, seat, at.IN_PORTAL if verb == at.PORTAL else card)
    if verb == at.PLAY:
        timeline = state[at.TABLE] & cardsets.suit(card & 3)
        if timeline & cardsets.SINGULARITIES and count_bits(timeline) >= COMPLETE_LENGTH:
            _collapse(state, seat, timeline, 2)
        elif cardsets.runs_in(timeline):
            _collapse(state, seat, cardsets.runs_in(timeline), 1)


@inline
def _go(state: Words, seat: int, spot: int) -> None:
    was = state[at.SPOT + seat]
    before = state[at.STANDING] & (15 << (4 * seat))
    after = (1 << (4 * seat + (spot & 3))) if spot >= 0 else 0
    state[at.SPOT + seat] = spot
    state[at.STANDING] ^= before ^ after
    lifted = state[at.FROZEN] & after & ~before
    state[at.FROZEN] ^= lifted
    state[at.DISCARDS] += (lifted != 0) << FREEZE
    if before and not (state[at.STANDING] | state[at.FROZEN]) & (at.EVERY_SEAT << (was & 3)):
        deserted = state[at.TABLE] & cardsets.suit(was & 3)
        state[at.TABLE] -= deserted
        state[at.DISCARDS] += deserted
        state[at.CRYSTALS + seat] += count_bits(deserted) >= PAYING_LENGTH


@inline
def _collapse(state: Words, seat: int, cards: int, crystals: int) -> None:
    """Discard a run or a whole timeline, and move the meeples that stood there."""
    state[at.TABLE] -= cards
    state[at.DISCARDS] += cards
    state[at.CRYSTALS + seat] += crystals
    colour = lowest_bit(cards) & 3
    rest = state[at.TABLE] & cardsets.suit(colour)
    if rest:
        left = rest & (cards - 1)
        refuge = bit_length(left) - 1 if left else lowest_bit(rest)
    else:
        refuge, state[at.PHASE] = at.DISPLACED, at.LANDING
        seats = at.EVERY_SEAT << colour
        state[at.DISCARDS] += count_bits(state[at.FROZEN] & seats) << FREEZE
        state[at.FROZEN] &= ~seats
        state[at.STANDING] &= ~seats
    for other in range(state[at.PLAYERS]):
        if state[at.SPOT + other] >= 0 and (cards >> state[at.SPOT + other]) & 1:
            state[at.SPOT + other] = refuge


@helper
def _land(state: Words, card: int) -> None:
    for seat in range(state[at.PLAYERS]):
        if state[at.SPOT + seat] == at.DISPLACED:
            _go(state, seat, card)


@helper
def _reveal(state: Words) -> None:
    """A blind state cannot name the new card, so its table stays empty."""
    if state[at.PHASE] == at.LANDING:
        state[at.PHASE] = at.ACTED
    if state[at.SOURCE] != at.BLIND:
        aside, top = 0, _top_card(state)
        while not top & NUMBERED:
            aside, top = aside + top, _top_card(state)
        state[at.DISCARDS] += aside
        state[at.TABLE] = top
        _land(state, lowest_bit(top))


@inline
def _end_turn(state: Words, seat: int) -> None:
    missing = HAND_SIZE - cardsets.size(state[at.HAND + seat])
    if missing > 0:
        _draw(state, seat, missing)
    state[at.TURN] = seat + 1 if seat + 1 < state[at.PLAYERS] else 0
    state[at.TURNS_FINISHED] += 1
    state[at.PHASE] = at.OVER if state[at.TURNS_FINISHED] >= state[at.MAX_TURNS] else at.OPENING


@helper
def _draw(state: Words, seat: int, count: int) -> None:
    while count:
        state[at.HAND + seat] += _top_card(state)
        count -= 1
        if not count and cardsets.size(state[at.HAND + seat]) > HAND_LIMIT:
            state[at.DISCARDS] += state[at.HAND + seat]
            state[at.HAND + seat], count = 0, HAND_SIZE
            if state[at.TOKENS + seat]:
                state[at.TOKENS + seat] -= 1
            elif state[at.CRYSTALS + seat]:
                state[at.CRYSTALS + seat] -= 1


@inline
def _top_card(state: Words) -> int:
    """Take a card from the deck, as a set of one, or of none if no card is left anywhere."""
    if not state[at.DECK_SIZE]:
        if not state[at.DISCARDS]:
            return 0
        _reshuffle(state)
    state[at.DECK_SIZE] -= 1
    source = state[at.SOURCE]
    if source == at.BLIND:
        return 1 << UNKNOWN
    if source == at.SHUFFLED:
        card = cardsets.nth_card(state[at.DECK], below(state, state[at.DECK_SIZE] + 1))
    else:
        card, state[at.SOURCE] = state[source], source + 1
    state[at.DECK] -= 1 << card
    return 1 << card


@helper
def _reshuffle(state: Words) -> None:
    state[at.DECK], state[at.DECK_SIZE] = state[at.DISCARDS], cardsets.size(state[at.DISCARDS])
    state[at.KEPT] = NUMBERED & ~(state[at.DISCARDS] | state[at.TABLE])
    state[at.DISCARDS] = 0
