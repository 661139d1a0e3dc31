"""Between the readable game and the kernel: options, moves, views and information sets."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain

import numpy as np

from tablee.ai.compiled.vectors import copy_cells
from tablee.ai.compiler import helper, inline, kernel
from tablee.ai.rng import Words, bits, shuffle
from tablee.core.errors import foreign_view
from tablee.games.lost_cities import cards
from tablee.games.lost_cities.ai import kernel as rules
from tablee.games.lost_cities.ai import layout as at
from tablee.games.lost_cities.ai.cardsets import RANKS, copies, single, whole
from tablee.games.lost_cities.cards import HAND_SIZE
from tablee.games.lost_cities.habits import MANNERS, REMEMBERED
from tablee.games.lost_cities.moves import DECK as FROM_DECK
from tablee.games.lost_cities.moves import MOVES
from tablee.games.lost_cities.variant import LostCitiesVariant
from tablee.games.lost_cities.view import LostCitiesView, Start

HIDDEN_HAND = -1
CARD_CODES = {card: (cards.COLOUR_INDEX[card] << 4) | rank for card, rank in cards.NUMBER.items()}
MOVE_CODES = {
    moves[source].text: CARD_CODES[card] | (at.DISCARD * (action == "discard")) | (index << 8)
    for (action, card), moves in MOVES.items()
    for index, source in enumerate((FROM_DECK, *cards.COLOURS))
}
move_code = MOVE_CODES.__getitem__

_SINGLES = {card: single(rank) for card, rank in cards.NUMBER.items()}


def blank_state(game: LostCitiesVariant) -> Words:
    """A state with the game's options and nothing dealt."""
    state = np.zeros(at.SIZE, np.int64)
    state[at.COLOURS], state[at.LOWEST] = len(game.colours), game.rule_set.lowest_number
    state[at.BONUS_LENGTH], state[at.ROUNDS] = game.rule_set.bonus_length, game.rounds
    state[at.TAKE_BACK], state[at.OWN_END] = game.take_back, game.own_end
    return state


def encode(game: LostCitiesVariant, view: LostCitiesView) -> Words:
    """A view as an information set. All that is public follows from the round's moves."""
    seen, past = blank_state(game), view.past_rounds
    seen[at.ROUND], seen[at.STARTER] = len(past), view.starter
    for seat in range(2):
        seen[at.TOTALS + seat] = sum(sum(each.column_scores[seat]) for each in past)
    seen[at.TURN], seen[at.DECK_SIZE] = view.starter, len(game.deck()) - 2 * HAND_SIZE
    if start := view.round_start():
        _set_up(seen, start)
    if not _retrace(seen, np.array([*map(move_code, view.round_moves())], np.int64)):
        raise foreign_view(game, "its moves do not lead to its position")
    if view.seat is not None:
        hand = bytes(map(CARD_CODES.__getitem__, view.hand))
        seen[at.HANDS + view.seat] = int.from_bytes(hand, "little")
    return seen


def _set_up(seen: Words, start: Start) -> None:
    def write(cell: int, values: Sequence[int]) -> None:
        seen[cell : cell + len(values)] = values

    seen[at.TURN], seen[at.STALL] = start.turn, start.stall
    seen[at.DECK_SIZE] -= sum(map(len, chain(*start.columns, start.piles)))
    write(at.PILED, _sets(chain(*start.piles)))
    for colour, pile in enumerate(start.piles):
        ranks = (cards.NUMBER[card] + 1 for card in reversed(pile))
        seen[at.PILES + colour] = sum(rank << (4 * depth) for depth, rank in enumerate(ranks))
    for seat, own in enumerate(start.habits):
        write(at.COLUMNS + at.MAX_COLOURS * seat, _sets(chain(*start.columns[seat])))
        write(at.KNOWN + at.MAX_COLOURS * seat, _sets(start.known[seat]))
        write(at.DISCARDS + at.MAX_COLOURS * seat, own.discards)
        seen[at.TAKES + seat], seen[at.PASSES + seat] = own.takes, own.passes
        puts = bytes((manner << 3) | colour for manner, colour in own.recent)
        seen[at.SKIPS + seat], seen[at.RECENT + seat] = own.skips, int.from_bytes(puts, "little")


def _is_sound(game: LostCitiesVariant, start: Start) -> bool:
    colours, laid = len(game.colours), chain(*chain(*start.columns), *start.piles, *start.known)
    counts = [n for own in start.habits for n in (*own.discards, own.takes, own.passes, own.skips)]
    puts = [put for own in start.habits for put in own.recent]
    return (
        start.turn in (0, 1)
        and Counter(laid) <= Counter(game.deck())
        and [card[0] for pile in start.piles for card in pile]
        == [colour for colour, pile in zip(game.colours, start.piles, strict=False) for _ in pile]
        and [len(own.discards) for own in start.habits] == [colours] * 2
        and all(0 <= count < 2**20 for count in (*counts, start.stall))
        and all(len(own.recent) <= REMEMBERED for own in start.habits)
        and all(0 <= manner < MANNERS and 0 <= colour < colours for manner, colour in puts)
    )


def check(game: LostCitiesVariant, view: LostCitiesView) -> None:
    if len(view.past_rounds) >= game.rounds or view.starter not in (0, 1):
        raise foreign_view(game, f"it is in round {len(view.past_rounds) + 1}")
    if len(view.piles) != len(game.colours):
        raise foreign_view(game, f"it has {len(view.piles)} expeditions")
    hands = [view.hand if seat == view.seat else view.known[seat] for seat in range(2)]
    heaps = (*hands, *view.piles, *view.columns[0], *view.columns[1])
    placed = [card for heap in heaps for card in heap]
    hidden = view.deck_size + sum(HAND_SIZE - len(hand) for hand in hands)
    sound = Counter(placed) <= Counter(game.deck()) and max(map(len, hands)) <= HAND_SIZE
    if view.seat is not None:
        sound &= len(view.hand) == HAND_SIZE
        sound &= Counter(view.known[view.seat]) <= Counter(view.hand)
    if not sound or len(placed) + hidden != len(game.deck()):
        raise foreign_view(game, "its cards are not this game's deck")
    if view.start and not _is_sound(game, view.start):
        raise foreign_view(game, "it starts from a position that cannot be")
    cells = encode(game, view).tolist()
    shown = *map(chain.from_iterable, (*view.columns, view.piles)), *view.known
    sets = cells[at.COLUMNS : at.PILES] + cells[at.PILED : at.DISCARDS]
    in_step = (cells[at.TURN], cells[at.DECK_SIZE]) == (view.turn, view.deck_size)
    if not in_step or sets != [each for heap in shown for each in _sets(heap)]:
        raise foreign_view(game, "its moves do not lead to its position")


def _sets(some: Iterable[str]) -> list[int]:
    sets = [0] * at.MAX_COLOURS
    for card in some:
        sets[CARD_CODES[card] >> 4] += _SINGLES[card]
    return sets


@kernel
def _retrace(seen: Words, moves: Words) -> bool:
    """Play a round's moves, lending each mover the card put down. False if one cannot be."""
    for move in moves:
        colour, rank, source = (move >> 4) & 7, move & 15, move >> 8
        exists = colour < seen[at.COLOURS] and copies(off_the_table(seen, colour), rank) > 0
        allowed = rules.may_put(seen, move) and rules.may_draw(seen, move, source)
        if rules.is_over(seen) or not (exists and allowed):
            return False
        seen[at.HANDS + seen[at.TURN]] = move & 0x7F
        rules.play_in_round(seen, move)
    seen[at.HANDS] = seen[at.HANDS + 1] = HIDDEN_HAND
    return True


@helper
def hide(state: Words, seat: int, seen: Words) -> None:
    """Write a seat's information set. Its hand is sorted, as in a view."""
    for cell in range(at.SIZE):
        seen[cell] = state[cell] if cell < at.DECK else 0
    seen[at.RNG], seen[at.HANDS], seen[at.HANDS + 1] = 0, HIDDEN_HAND, HIDDEN_HAND
    if seat >= 0:
        seen[at.HANDS + seat] = _sorted(state[at.HANDS + seat])


@inline
def _sorted(hand: int) -> int:
    result = 0
    for slot in range(HAND_SIZE):
        card, place = rules.card_in(hand, slot), 0
        for other in range(HAND_SIZE):
            place += rules.card_in(hand, other) < card + (other < slot)
        result |= card << (8 * place)
    return result


@helper
def determinize(seen: Words, state: Words, rng: Words) -> None:
    """Write a state that fits an information set, with the unseen cards dealt uniformly."""
    copy_cells(seen, state, at.DECK)
    state[at.RNG], count = bits(rng), 0
    for colour in range(seen[at.COLOURS]):
        held = _surely_held(seen, 0, colour) + _surely_held(seen, 1, colour)
        count = _list_cards(off_the_table(seen, colour) - held, colour, state, count)
    shuffle(rng, state, at.DECK, count)
    for seat in range(2):
        if seen[at.HANDS + seat] == HIDDEN_HAND:
            for colour in range(seen[at.COLOURS]):
                count = _list_cards(_surely_held(seen, seat, colour), colour, state, count)
            count -= HAND_SIZE
            state[at.HANDS + seat] = rules.pack_hand(state, at.DECK + count)


@inline
def off_the_table(state: Words, colour: int) -> int:
    """The set of a colour's cards that are in the deck or in a hand."""
    played = rules.column(state, 0, colour) + rules.column(state, 1, colour)
    return int(whole(state[at.LOWEST]) - played - state[at.PILED + colour])


@inline
def _surely_held(seen: Words, seat: int, colour: int) -> int:
    if seen[at.HANDS + seat] == HIDDEN_HAND:
        return int(seen[at.KNOWN + at.MAX_COLOURS * seat + colour])
    return rules.held_in(seen[at.HANDS + seat], colour)


@inline
def _list_cards(some: int, colour: int, state: Words, count: int) -> int:
    """Put a set's cards on top of the first `count` in the deck, and return the new count."""
    for rank in range(RANKS):
        for _copy in range(copies(some, rank)):
            state[at.DECK + count] = (colour << 4) | rank
            count += 1
    return count


def restack(state: Words, order: Iterable[str]) -> None:
    """For tests: replace the deal that the kernel has just made by this shuffle."""
    codes = [CARD_CODES[card] for card in order]
    hands, deck = state[at.HANDS : at.HANDS + 2], state[at.DECK : at.DECK + state[at.DECK_SIZE]]
    assert sorted([*hands.tobytes(), *deck]) == sorted(codes), "the kernel dealt other cards"
    hands[:] = np.frombuffer(bytes(codes[: 2 * HAND_SIZE]), "<i8")
    deck[:] = codes[2 * HAND_SIZE :][::-1]
