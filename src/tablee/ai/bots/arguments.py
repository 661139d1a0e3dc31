"""Checks on what a researcher passes in, before any of it reaches compiled code."""

import secrets
from numbers import Integral

from tablee.core.errors import TableeError
from tablee.core.game import Game
from tablee.core.text import Text, excerpt


def check_game(game: object) -> None:
    if not isinstance(game, Game):
        raise TableeError(Text("Give a game, from tablee.load(name), not {it}.", _quoted(game)))


def whole_number(name: str, value: object) -> int:
    """NumPy's integers are welcome."""
    if not isinstance(value, Integral):
        raise TableeError(Text(f"The {name} must be a whole number, not {{it}}.", _quoted(value)))
    return int(value)


def kernel_seed(seed: object) -> int:
    """Any whole number, made to fit in a cell. For None, one is drawn."""
    return secrets.randbits(63) if seed is None else whole_number("seed", seed) % 2**63


def _quoted(value: object) -> dict[str, str]:
    return {"it": excerpt(repr(value))}
