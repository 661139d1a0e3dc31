"""Between the readable game and the kernel: options, moves and views."""

from typing import TYPE_CHECKING

import numpy as np

from tablee.ai.chance import Words
from tablee.ai.compiler import kernel
from tablee.games.lost_cities import cards
from tablee.games.lost_cities.ai.kernel import (
    COLOURS,
    DISCARD,
    HANDS,
    STATE_SIZE,
    TAKE_BACK,
    TURN,
    begin,
    goes_on,
    play,
)
from tablee.games.lost_cities.moves import DECK, MOVES
from tablee.games.lost_cities.view import LostCitiesView

if TYPE_CHECKING:
    from tablee.games.lost_cities.game import LostCities

CARD_CODES = {card: cards.COLOUR_INDEX[card] << 4 | rank for card, rank in cards.NUMBER.items()}
MOVE_CODES = {
    moves[source].text: CARD_CODES[card] | DISCARD * (action == "discard") | index << 8
    for (action, card), moves in MOVES.items()
    for index, source in enumerate((DECK, *cards.COLOURS))
}
MOVE_TEXTS = {code: text for text, code in MOVE_CODES.items()}


def blank_state(game: "LostCities") -> Words:
    """A state with the game's options and nothing dealt."""
    state = np.zeros(STATE_SIZE, np.int64)
    state[COLOURS : TAKE_BACK + 1] = (
        len(game.colours),
        game.rule_set.lowest_number,
        game.rule_set.bonus_length,
        game.rounds,
        game.take_back,
    )
    return state


def state_of(game: "LostCities", view: LostCitiesView) -> Words:
    """The position that a seat sees. The deck and the other hand hold meaningless cards."""
    state = blank_state(game)
    _retrace(state, np.array([MOVE_CODES[move] for move in view.moves], np.int64))
    if view.seat is not None:
        hand = bytes(CARD_CODES[card] for card in view.hand)
        state[HANDS + view.seat] = int.from_bytes(hand, "little")
    return state


@kernel
def _retrace(state: Words, moves: Words) -> None:
    """All that is public follows from the moves. Each mover is lent the card that they put down."""
    begin(state)
    for move in moves:
        state[HANDS + state[TURN]] = move & 0x7F
        play(state, move)
        goes_on(state)
