"""Reading a position's text back into a game and a view. `Game.format_position` writes one."""

from typing import Any

from tablee.core.errors import InvalidPosition, TableeError
from tablee.core.game import AnyGame
from tablee.core.position_fields import Fields
from tablee.core.registry import game_class
from tablee.core.text import _


def parse_position(text: str) -> tuple[AnyGame, Any]:
    """The game with the position's options, and the view of the seat to move."""
    game = game_of(text)
    state = game.new(seed=0, position=text)
    return game, state.view(state.turn)


def game_of(text: str) -> AnyGame:
    """The game that a position names, whatever its cards."""
    fields = Fields(text)
    if not fields.game:
        raise InvalidPosition(_("The position is empty."))
    try:
        kind = game_class(fields.game)
        return kind.from_options(*kind.read_options(fields))
    except TableeError as error:
        raise InvalidPosition(error.text) from error
