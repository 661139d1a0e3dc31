"""The last three cards of a round, for the kit's solver: their deals, and the moves worth trying.

With one card left, the mover can do no better than to play their best card and draw it: after a
draw from a pile, the other player would do just that. So a card that is drawn from a deck of two
is never played, and the order of the last two does not matter.
"""

from tablee.ai.compiled.afterstates import Workspace
from tablee.ai.compiled.policy import EndgameRules
from tablee.ai.compiled.vectors import copy_cells
from tablee.ai.compiler import helper, inline
from tablee.ai.rng import Words, mix
from tablee.games.lost_cities.ai import kernel as rules
from tablee.games.lost_cities.ai import layout as at
from tablee.games.lost_cities.ai.cardsets import (
    accepts,
    fitting,
    highest,
    score,
    single,
    wagers,
    whole,
)
from tablee.games.lost_cities.cards import HAND_SIZE

LAST_CARDS = 3
PILE_DRAWS = 3
"""A seat may put off the end this many times."""
SURELY_HELD = 1e30
"""The odds of a card that the other player was seen to take."""


@inline
def is_solvable(seen: Words) -> bool:
    return bool(seen[at.DECK_SIZE] <= LAST_CARDS)


@inline
def _is_proof(seen: Words) -> bool:
    return bool(seen[at.DECK_SIZE] == 1)


@inline
def _unseen(seen: Words, workspace: Workspace) -> int:
    """How many of the hidden cards may be in the deck."""
    count = 0
    for odds in workspace.own.odds[: seen[at.DECK_SIZE] + HAND_SIZE]:
        count += odds < SURELY_HELD
    return count


@inline
def _deals(seen: Words, workspace: Workspace) -> int:
    cards, deck = _unseen(seen, workspace), seen[at.DECK_SIZE]
    return cards if deck == 1 else cards * (cards - 1) * (cards - 2 if deck == 3 else 1) // 2


@helper
def _deal(seen: Words, workspace: Workspace, number: int, world: Words) -> float:
    """The number picks the top card, if its place matters, then a pair of the other cards."""
    hidden, odds, deck = workspace.own.hidden, workspace.own.odds, seen[at.DECK_SIZE]
    cards = _unseen(seen, workspace)
    top, pair = (cards, number) if deck == 2 else (number % cards, number // cards)
    high = 1
    while pair >= high:
        pair, high = pair - high, high + 1
    low, high = (-1, -1) if deck == 1 else (pair + (pair >= top), high + (high >= top))

    copy_cells(seen, world, at.DECK)
    world[at.TAKES] = world[at.TAKES + 1] = 0
    hand, place, weight = 0, 0, 1.0
    for index in range(deck + HAND_SIZE):
        may_be_drawn = odds[index] < SURELY_HELD
        if may_be_drawn and place in (top, low, high):
            world[at.DECK + (deck - 1 if place == top else int(place == high))] = hidden[index]
            weight /= odds[index]
        else:
            hand = (hand << 8) | hidden[index]
        place += may_be_drawn
    world[at.HANDS + 1 - seen[at.TURN]] = hand
    return weight


@inline
def _play(state: Words, move: int, _searcher: int) -> None:
    """Quicker than the kernel's, as it keeps no notes for the network."""
    seat, source, card = state[at.TURN], move >> 8, move & 0x7F
    rules.put_down(state, seat, move)
    drawn, hand = rules.take(state, source, state[at.DECK_SIZE]), state[at.HANDS + seat]
    state[at.HANDS + seat] = hand ^ ((card ^ drawn) << (8 * rules.slot_of(hand, card)))
    state[at.DECK_SIZE] -= source == 0
    state[at.TAKES + seat] += source != 0
    state[at.STALL], state[at.TURN] = (state[at.STALL] + 1) * (source != 0), 1 - seat


@inline
def _is_dead(state: Words, card: int) -> bool:
    """Whether neither player can ever play a card."""
    return not accepts(
        min(rules.column(state, 0, card >> 4), rules.column(state, 1, card >> 4)), card & 15
    )


@helper
def _moves(state: Words, moves: Words) -> int:
    """Of a colour's discards, a dead card does all that another would, and gives nothing away."""
    seat, count = state[at.TURN], 0
    dead = 0  # for each colour, a byte with one such discard
    for slot in range(HAND_SIZE):
        card = rules.card_in(state[at.HANDS + seat], slot)
        if _is_dead(state, card) and not (dead >> (8 * (card >> 4))) & 0xFF:
            dead |= (card | at.DISCARD) << (8 * (card >> 4))
    for put in moves[: rules.list_puts(state, moves)]:
        instead = (dead >> (8 * ((put >> 4) & 7))) & 0xFF
        moves[count] = put
        count += not (put & at.DISCARD and instead) or put == instead
    may_wait = state[at.DECK_SIZE] > 1 and state[at.TAKES + seat] < PILE_DRAWS
    for put in moves[: count * may_wait]:
        for source in range(1, state[at.COLOURS] + 1):
            moves[count] = put | (source << 8)
            count += rules.may_draw(state, put, source)
    return count


@helper
def _key(state: Words) -> int:
    """Dead cards of a colour are all alike, so many deals and moves meet in one position."""
    deck = state[at.DECK_SIZE]
    top = _face(state, state[at.DECK + deck - 1]) if deck == LAST_CARDS else 0
    takes = (state[at.TAKES] << 4) | state[at.TAKES + 1]
    key = mix((top << 32) | (takes << 24) | (state[at.STALL] << 8) | (deck << 1) | state[at.TURN])
    for seat in range(2):
        hand = 0
        for slot in range(HAND_SIZE):
            hand += mix(1 + _face(state, rules.card_in(state[at.HANDS + seat], slot))) >> 4
        key = mix(key ^ hand)
    for colour in range(state[at.COLOURS]):
        pile, faces = state[at.PILES + colour], 0
        while pile:
            faces = (faces << 4) | (1 + (_face(state, (colour << 4) | rules.top_rank(pile)) & 15))
            pile >>= 4
        columns = (rules.column(state, 0, colour) << 16) | rules.column(state, 1, colour)
        key = mix(mix(key ^ faces) ^ columns)
    return key


@inline
def _face(state: Words, card: int) -> int:
    """A dead card counts as a wager, which is then dead too."""
    return card & ~15 if _is_dead(state, card) else card


@helper
def _bounds(state: Words) -> tuple[int, int]:
    """Either player can hurry: play their best card and draw from the deck, at every turn."""
    seat, deck = state[at.TURN], state[at.DECK_SIZE]
    ahead, mine = rules.lead(state, seat), _best_play(state, seat)
    least = most = ahead + mine
    if deck > 1:
        theirs = _best_play(state, 1 - seat)
        least = least - theirs if deck == 2 else least - _most_in(state, 1 - seat, 2, True)
        most = ahead + _most_in(state, seat, deck, deck > 2) - theirs
    return (-most, -least) if seat else (least, most)


@inline
def _best_play(state: Words, seat: int) -> int:
    best, length = 0, state[at.BONUS_LENGTH]
    for slot in range(HAND_SIZE):
        card = rules.card_in(state[at.HANDS + seat], slot)
        cards = rules.column(state, seat, card >> 4)
        if accepts(cards, card & 15):
            best = max(best, score(cards + single(card & 15), length) - score(cards, length))
    return best


@helper
def _most_in(state: Words, seat: int, turns: int, with_any_card: bool) -> int:
    """The most that a seat could score in two or three turns: with its hand and the piles' tops,
    or with any card that is in no column.
    """
    one, two, three, length = 0, 0, 0, state[at.BONUS_LENGTH]
    for colour in range(state[at.COLOURS]):
        cards, top = rules.column(state, seat, colour), rules.top_rank(state[at.PILES + colour])
        if with_any_card:
            free = whole(state[at.LOWEST]) - cards - rules.column(state, 1 - seat, colour)
        else:
            free = rules.held_in(state[at.HANDS + seat], colour) + (single(top) if top >= 0 else 0)
        free = fitting(cards, free)
        first, second = _gain(cards, free, 1, length), _gain(cards, free, 2, length)
        third = _gain(cards, free * (turns > 2), 3, length)
        three = max(three, two + first, one + second, third)
        two = max(two, one + first, second)
        one = max(one, first)
    return three if turns > 2 else two


@inline
def _gain(column: int, free: int, count: int, length: int) -> int:
    """The most that a column gains by up to `count` cards: the highest numbers, and wagers."""
    if free == 0:
        return 0
    before, best = score(column, length), 0
    for left in range(count, -1, -1):
        with_wagers = score(column + min(left, wagers(free)), length)
        best = max(best, max(with_wagers, score(column, length)) - before)
        number = single(highest(free)) if free >> 2 else 0
        column, free = column + number, free - number
    return best


RULES = EndgameRules(_deals, _deal, _is_proof, _moves, _play, _key, _bounds)
