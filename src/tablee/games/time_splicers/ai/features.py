"""The facts of an afterstate, for the seat that has just ended its turn.

Colours and numbers are never named: a card is described by what it would do, so that what is
learned of one holds for all. An *out* is an unseen card that would score if it were played.
A seat that has left still moves, so it is described too, but always as far from the goal.
"""

from tablee.ai.compiled.vectors import bit_length, count_bits, lowest_bit
from tablee.ai.compiler import helper, inline
from tablee.ai.facts import Inputs, Numbering, add_fact
from tablee.ai.rng import Words
from tablee.games.time_splicers.ai import cardsets
from tablee.games.time_splicers.ai import layout as at
from tablee.games.time_splicers.ai.cardsets import FREEZE, NUMBERED, SINGULARITIES, UNKNOWN, VORTEX
from tablee.games.time_splicers.ai.kernel import has_left, playable_from
from tablee.games.time_splicers.timeline import COMPLETE_LENGTH

_STANCES, _ROLES, _URGENCIES = 26, 4, 4
_HARMLESS_NEED = 6
"""That of a player with no crystal, under the usual goal."""

_facts = Numbering()
_CROWD = _facts.grid(5, 5)
_CLOCK = _facts.grid(7, 5, 2)
_NEED = _facts.grid(15, 3)
_RACE = _facts.grid(8, 8, 2)
_LEAD = _facts.grid(15, 3)
_TOKENS = _facts.grid(7, 2, 3)
_HAND = _facts.grid(8, 2, 3)
_SPECIALS = _facts.grid(3, 3, 3)
_STANCE = _facts.grid(_STANCES, 3, 2)
_STEPS = _facts.grid(3, 2, _STANCES)
_HOPES = _facts.grid(4, 6, 3)
_CARD_NOW = _facts.grid(6, 6, 2)
_CARD_LATER = _facts.grid(6, 5, 2)
_CARD_NUMBER = _facts.grid(3, 3, 4)
_SUIT = _facts.grid(5, 5, 2)
_LINE = _facts.grid(5, 6, 4)
_LINE_END = _facts.grid(5, 4, 2)
_LINE_OUTS = _facts.grid(4, 6, 2)
_RIVAL_NEED = _facts.grid(10, _ROLES)
_RIVAL_STANCE = _facts.grid(_STANCES, _ROLES, 2)
_RIVAL_THREAT = _facts.grid(_STANCES, _URGENCIES)
_RIVAL_TOKENS = _facts.grid(5, _ROLES, _URGENCIES)
_RIVAL_HAND = _facts.grid(4, 3, 3)
_RIVAL_OUTS = _facts.grid(6, 4, _ROLES)
_RIVAL_ROOM = _facts.grid(6, 4, 2)
_RIVAL_STEPS = _facts.grid(3, 2, 4 * 3)
_CROSSING = _facts.grid(4, 4, 4)
SMALL_NETWORK_FACTS = _facts.size
_DECK = _facts.grid(12, 7)
_READY = _facts.grid(3, 3, 9)
_DRAW_ODDS = _facts.grid(7, 7, 2)
_CARD_OUTS = _facts.grid(6, 4, 3)
_RIVAL_ODDS = _facts.grid(7, 7, _URGENCIES)
_RIVAL_PLAY_ODDS = _facts.grid(6, 8, _ROLES)
_RIVAL_TOKEN_ODDS = _facts.grid(7, 2, _ROLES)
_RIVAL_SPECIALS = _facts.grid(8, 8, 3)
_TEMPO = _facts.grid(4, 4, 12)
_PURSES = _facts.grid(4, 4, 12)

FACTS = _facts.size
MOST_FACTS = 14 + 4 * 7 + 4 * 4 + 15 * (at.MOST_SEATS - 1)


@helper
def describe(state: Words, seat: int, seats: int, facts: Inputs) -> None:
    """As if only these seats (one bit each) played. The others' meeples and freezes still count."""
    table, hand = state[at.TABLE], state[at.HAND + seat]
    # All that the seat has not seen, special cards included.
    seen = table + hand + state[at.DISCARDS] + (count_bits(state[at.FROZEN]) << FREEZE)
    unseen = (state[at.ALL_CARDS] - seen) & ((1 << UNKNOWN) - 1)
    scoring = (cardsets.run_makers(table, table) | _completers(table)) & ~table
    facts[0] = 0
    _race(state, seat, seats, facts)
    _own_means(state, seat, seats, unseen, scoring, facts)
    _own_cards(state, seat, unseen & NUMBERED, scoring, facts)
    _timelines(state, seat, unseen, scoring, facts)
    rival, players = seat, count_bits(seats)
    for order in range(1, players):
        later = seats & -(2 << rival)
        rival = lowest_bit(later if later else seats)
        # The only rival, the next to play, one in between, or the last.
        role = 0 if players == 2 else 1 if order == 1 else 2 if order < players - 1 else 3
        _rival(state, seat, rival, role, unseen, scoring, facts)


@inline
def _race(state: Words, seat: int, seats: int, facts: Inputs) -> None:
    players, mine, best = count_bits(seats), state[at.CRYSTALS + seat], best_rival(state, seat)
    last = state[at.GOAL] - 1
    rounds_left = (state[at.MAX_TURNS] - state[at.TURNS_FINISHED]) // state[at.PLAYERS]
    clock = bit_length(rounds_left)
    timelines = count_bits(cardsets.colours_in(state[at.TABLE]))
    later = count_bits(seats >> (seat + 1))
    add_fact(facts, _CROWD, players - 2, timelines, 0)
    add_fact(facts, _CLOCK, clock, max(mine - best + 2, 0), later)
    add_fact(facts, _NEED, last - mine, players - 2, 0)
    add_fact(facts, _RACE, last - mine, last - best, players - 2)
    add_fact(facts, _LEAD, max(mine - best + 7, 0), players - 2, 0)


@inline
def _own_means(
    state: Words, seat: int, seats: int, unseen: int, scoring: int, facts: Inputs
) -> None:
    hand, here = state[at.HAND + seat], state[at.SPOT + seat]
    tokens, crowd = state[at.TOKENS + seat], count_bits(seats) - 2
    stance, reach = _stance(state, seat, seat), _reach(state, seat)
    along, across = _steps(state, seat)
    vortexes, freezes = cardsets.copies(hand, VORTEX), cardsets.copies(hand, FREEZE)
    markers = count_bits((state[at.FROZEN] >> (4 * seat)) & 15)
    outs, drawn = unseen & scoring, cardsets.copies(hand, UNKNOWN)
    room, doubles = (count_bits(unseen & reach) + 1) // 2, hand & _completers(state[at.TABLE])
    add_fact(facts, _TOKENS, tokens, state[at.CRYSTALS + seat], crowd)
    add_fact(facts, _HAND, cardsets.size(hand), int(here < 0), _at_stake(state, seat))
    add_fact(facts, _SPECIALS, vortexes, freezes, markers)
    add_fact(facts, _STANCE, stance, crowd, tokens)
    add_fact(facts, _STEPS, count_bits(along), count_bits(across), stance)
    add_fact(facts, _HOPES, count_bits(outs & reach), room, drawn)
    add_fact(facts, _DECK, count_bits(unseen & NUMBERED) // 4, bit_length(state[at.DECK_SIZE]), 0)
    near, far = count_bits(hand & scoring & reach), count_bits(hand & scoring & ~reach)
    add_fact(facts, _READY, near, far, 3 * min(tokens, 2) + min(count_bits(doubles), 2))
    near, far = _odds(outs & reach, drawn, unseen), _odds(outs & ~reach, drawn, unseen)
    add_fact(facts, _DRAW_ODDS, near, far, tokens)


@inline
def _own_cards(state: Words, seat: int, unseen: int, scoring: int, facts: Inputs) -> None:
    table, here = state[at.TABLE], state[at.SPOT + seat]
    hand, reach = state[at.HAND + seat] & NUMBERED, _reach(state, seat)
    own_suit = cardsets.suit(here & 3) if here >= 0 else 0
    # From the faintest promise of a run to the surest.
    promises = (
        cardsets.run_makers(hand, unseen),
        cardsets.run_makers(table, unseen),
        cardsets.run_makers(hand, hand),
        cardsets.run_makers(hand, table),
    )
    left = hand
    while left:
        card = lowest_bit(left)
        left &= left - 1
        length = count_bits(table & cardsets.suit(card & 3))
        parallel = count_bits(table & cardsets.same_number(card))
        place = 0 if (own_suit >> card) & 1 else 1 if length else 2
        access = 2 * place + ((reach >> card) & 1)
        effect = 5 if (scoring >> card) & 1 else 4 if parallel >= 2 else min(length, 3)
        promise = 0
        for rank in range(len(promises)):
            promise = rank + 1 if (promises[rank] >> card) & 1 else promise
        pairs = count_bits(hand & cardsets.same_number(card)) - 1
        from_edge = min((card >> 2) - 1, 13 - (card >> 2))
        add_fact(facts, _CARD_NOW, access, effect, state[at.TOKENS + seat])
        add_fact(facts, _CARD_LATER, access, promise, (SINGULARITIES >> card) & 1)
        add_fact(facts, _CARD_NUMBER, parallel, pairs, from_edge)
        after = table | (1 << card)
        opened = (cardsets.run_makers(1 << card, table) | _completers(after)) & ~(scoring | after)
        add_fact(facts, _CARD_OUTS, access, count_bits(opened & unseen), count_bits(opened & hand))


@inline
def _timelines(state: Words, seat: int, unseen: int, scoring: int, facts: Inputs) -> None:
    hand = state[at.HAND + seat]
    for colour in range(4):
        suit = cardsets.suit(colour)
        length = count_bits(state[at.TABLE] & suit)
        standing = (state[at.STANDING] >> colour) & at.EVERY_SEAT
        on_it = (standing >> (4 * seat)) & 1
        add_fact(facts, _SUIT, length, count_bits(hand & suit), on_it)
        if length:
            frozen = (state[at.FROZEN] >> colour) & at.EVERY_SEAT
            by_me = (frozen >> (4 * seat)) & 1
            freezes = by_me + 2 * (count_bits(frozen) > by_me)
            company = on_it + 2 * (count_bits(standing) - on_it)
            company = min(company, 4 + on_it)
            top = suit & SINGULARITIES
            where = 3 if top & state[at.TABLE] else 2 if top & hand else 1 if top & unseen else 0
            outs, held = count_bits(scoring & suit & unseen), count_bits(scoring & suit & hand)
            add_fact(facts, _LINE, length - 1, company, freezes)
            add_fact(facts, _LINE_END, length - 1, where, on_it)
            add_fact(facts, _LINE_OUTS, outs, company, held)


@inline
def _rival(
    state: Words, seat: int, rival: int, role: int, unseen: int, scoring: int, facts: Inputs
) -> None:
    table, crystals, tokens = state[at.TABLE], state[at.CRYSTALS + rival], state[at.TOKENS + rival]
    need = state[at.GOAL] - 1 - crystals
    urgency = need if need < 2 else 2 if crystals == best_rival(state, seat) else 3
    if has_left(state, rival):
        need, urgency = max(state[at.GOAL] - 1, _HARMLESS_NEED), 3
    stance, reach = _stance(state, rival, seat), _reach(state, rival)
    line, (along, across) = _timeline(state, rival), _steps(state, rival)
    own_line, own_across = _timeline(state, seat), _steps(state, seat)[1]
    company = 0 if not line else 1 if line == own_line else 2
    crossings = ((across & own_line) != 0) + 2 * ((own_across & line) != 0)
    length, own_length = count_bits(line), count_bits(own_line)
    setting, own_setting = 3 * min(length, 3) + company, 3 * min(own_length, 3) + company
    held, own_held = cardsets.size(state[at.HAND + rival]), cardsets.size(state[at.HAND + seat])
    outs, with_a_jump = unseen & scoring, NUMBERED if tokens else reach
    near, far = outs & reach, outs & with_a_jump & ~reach
    threat = 5 if near & state[at.KEPT] else min(count_bits(near), 4)
    add_fact(facts, _RIVAL_NEED, need, role, 0)
    add_fact(facts, _RIVAL_STANCE, stance, role, tokens)
    add_fact(facts, _RIVAL_THREAT, stance, urgency, 0)
    add_fact(facts, _RIVAL_TOKENS, tokens, role, urgency)
    add_fact(facts, _RIVAL_HAND, max(held - 4, 0), company, _at_stake(state, rival))
    add_fact(facts, _RIVAL_OUTS, threat, count_bits(far), role)
    add_fact(facts, _RIVAL_ROOM, (count_bits(unseen & reach) + 1) // 2, length, int(company == 1))
    add_fact(facts, _RIVAL_STEPS, count_bits(along), count_bits(across), setting)
    add_fact(facts, _CROSSING, own_length, length, crossings)
    add_fact(facts, _RIVAL_ODDS, _odds(near, held, unseen), _odds(far, held, unseen), urgency)
    doubles = _odds(unseen & _completers(table) & with_a_jump, held, unseen)
    add_fact(facts, _RIVAL_PLAY_ODDS, doubles, _odds(unseen & reach, held, unseen), role)
    earners = _odds(unseen & cardsets.paired_numbers(table) & with_a_jump, held, unseen)
    add_fact(facts, _RIVAL_TOKEN_ODDS, earners, tokens, role)
    vortex = _odds(unseen & (15 << VORTEX), held, unseen)
    add_fact(facts, _RIVAL_SPECIALS, vortex, _odds(unseen & (15 << FREEZE), held, unseen), company)
    add_fact(facts, _TEMPO, max(own_held - 4, 0), max(held - 4, 0), setting)
    add_fact(facts, _PURSES, state[at.TOKENS + seat], tokens, own_setting)


@inline
def _odds(wanted: int, held: int, unseen: int) -> int:
    """Roughly in ninths, the chance that `held` of the unseen cards include a wanted one."""
    hits = held * cardsets.size(wanted)
    return int(9 * hits / (cardsets.size(unseen) + 1 + hits) + 0.9)


@inline
def _stance(state: Words, seat: int, observer: int) -> int:
    """Where a seat stands: on how long a timeline, with whom, and whether it is frozen."""
    here = state[at.SPOT + seat]
    if here < 0:
        return int(at.IN_PORTAL - here)
    others = (state[at.STANDING] >> (here & 3)) & at.EVERY_SEAT & ~(1 << (4 * seat))
    if seat == observer:
        company = min(count_bits(others), 3)
    else:
        company = ((others >> (4 * observer)) & 1) + 2 * ((others & ~(1 << (4 * observer))) != 0)
    length = min(count_bits(state[at.TABLE] & cardsets.suit(here & 3)), 3)
    frozen = ((state[at.FROZEN] >> (here & 3)) & at.EVERY_SEAT) != 0
    return int(2 + 8 * (length - 1) + 2 * company + frozen)


@inline
def _timeline(state: Words, seat: int) -> int:
    """The cards of the timeline where a seat stands, if any."""
    return int(
        state[at.TABLE] & (cardsets.FIRST_COLOUR * ((state[at.STANDING] >> (4 * seat)) & 15))
    )


@inline
def _steps(state: Words, seat: int) -> tuple[int, int]:
    """Where a seat could move from its card: along its timeline, and across to another."""
    table, here = state[at.TABLE], state[at.SPOT + seat]
    if here < 0:
        return 0, 0
    others = table ^ (1 << here)
    return others & cardsets.span_around(table, here), others & cardsets.same_number(here)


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
def best_rival(state: Words, seat: int) -> int:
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
        suit = cardsets.suit(colour)
        if count_bits(table & suit) >= COMPLETE_LENGTH - 1:
            cards |= suit if table & suit & SINGULARITIES else suit & SINGULARITIES
    return cards
