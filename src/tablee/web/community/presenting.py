"""What the templates need put into words, or into coordinates."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import lru_cache

import msgspec
from babel.dates import format_date, format_timedelta

from tablee.community.passwords import MIN_PASSWORD
from tablee.community.ratings import PROVISIONAL_GAMES
from tablee.core.errors import TableeError
from tablee.core.game import AnyGame
from tablee.core.options import Value
from tablee.core.registry import game_class, game_names
from tablee.core.text import Text, _
from tablee.tables.pace import Pace
from tablee.web.shell.paces import PACES, pace_name

BOT_NAMES = {
    "random": _("Random bot"),
    "easy": _("Easy bot"),
    "medium": _("Medium bot"),
    "expert": _("Expert bot"),
}
GRID_STEPS = (25, 50, 100, 200, 500, 1000)


@dataclass(frozen=True)
class Chart:
    """Ratings as an SVG line in a box of 100 by 100, and the grid's ratings from the top."""

    line: str
    grid: list[int]

    @classmethod
    def of(cls, ratings: Sequence[int]) -> "Chart":
        lowest, highest = min(ratings), max(ratings)
        step = next((step for step in GRID_STEPS if highest - lowest <= 3 * step), GRID_STEPS[-1])
        bottom = math.floor(lowest / step) * step
        top = max(math.ceil(highest / step) * step, bottom + step)
        points = (
            f"{100 * number / (len(ratings) - 1):.1f},{100 * (top - rating) / (top - bottom):.1f}"
            for number, rating in enumerate(ratings)
        )
        return cls(" ".join(points), list(range(top, bottom - 1, -step)))


@dataclass(frozen=True)
class Presenter:
    language: str
    now: float

    min_password = MIN_PASSWORD
    provisional_games = PROVISIONAL_GAMES
    bot_names = BOT_NAMES
    pace_name = staticmethod(pace_name)

    def games(self) -> list[type[AnyGame]]:
        return [game_class(name) for name in game_names()]

    def paces(self) -> list[Pace | None]:
        return sorted(PACES, key=lambda pace: pace.allowance if pace else math.inf)

    def json(self, value: object) -> str:
        return msgspec.json.encode(value).decode()

    def title(self, game: str) -> Text | str:
        """A game's package may have been removed since it was played."""
        return game_class(game).title if game in game_names() else game

    def cover(self, game: str) -> str:
        return _cover(game)

    def variant(self, game: str, options: Mapping[str, Value]) -> Text | None:
        return _variant(game, tuple(options.items()))

    def chart(self, points: Sequence[tuple[float, int]]) -> Chart:
        return Chart.of([rating for _time, rating in points])

    def ago(self, time: float) -> Text | str:
        if self.now - time < 60:
            return _("just now")
        return format_timedelta(int(time - self.now), add_direction=True, locale=self.language)

    def date(self, time: float) -> str:
        return format_date(datetime.fromtimestamp(time, UTC), "long", self.language)


@lru_cache(maxsize=64)
def _cover(game: str) -> str:
    has_own = game in game_names() and (game_class(game).folder() / "static/cover.svg").exists()
    return f"/games/{game}/static/cover.svg" if has_own else "/static/img/cover.svg"


@lru_cache(maxsize=256)
def _variant(game: str, options: tuple[tuple[str, Value], ...]) -> Text | None:
    """What sets these options apart from the game's usual ones, if anything."""
    try:
        played = game_class(game)(**dict(options))
    except TableeError:
        return None
    if not played.presets or played.preset is played.presets[0]:
        return None
    return played.preset.label if played.preset else _("House rules")
