"""The labels, dates and durations that the community's templates reach through `show`."""

import datetime as dt
import math
from collections.abc import Collection
from dataclasses import dataclass

import msgspec
from babel.dates import format_date, format_timedelta
from markupsafe import Markup

from tablee.community.people.passwords import MIN_PASSWORD
from tablee.community.results.ratings import PROVISIONAL_GAMES
from tablee.core.game import AnyGame
from tablee.core.languages import translate
from tablee.core.registry import game_class, game_names
from tablee.core.text import Text, _
from tablee.tables.model.pace import Pace
from tablee.web.shell import dates
from tablee.web.shell.labels import cover_of, title_of, variant_of
from tablee.web.shell.paces import PACES, pace_name


@dataclass(frozen=True)
class Formatter:
    language: str
    now: float

    min_password = MIN_PASSWORD
    provisional_games = PROVISIONAL_GAMES
    pace_name = staticmethod(pace_name)
    title = staticmethod(title_of)
    cover = staticmethod(cover_of)
    variant = staticmethod(variant_of)

    def games(self, sizes: Collection[int]) -> list[type[AnyGame]]:
        """The games that can be played at a table of one of these sizes."""
        games = map(game_class, game_names())
        return [game for game in games if any(count in sizes for count in game.player_counts)]

    def paces(self) -> list[Pace | None]:
        return sorted(PACES, key=lambda pace: pace.allowance if pace else math.inf)

    def json(self, value: object) -> str:
        return msgspec.json.encode(value).decode()

    def ago(self, time: float) -> Markup:
        if self.now - time < 60:
            words = translate(_("just now"), self.language)
        else:
            words = format_timedelta(int(time - self.now), add_direction=True, locale=self.language)
        return dates.time_element(time, "ago", words)

    def date(self, time: float) -> Markup:
        """In UTC, until `dates.js` puts it in the reader's time zone."""
        return dates.time_element(time, "date", self.day(dt.datetime.fromtimestamp(time, dt.UTC)))

    def day(self, day: dt.date) -> str:
        """A day of the calendar, which is the same in every time zone."""
        words = format_date(day, "long", self.language)
        if self.language == "fr" and words.startswith("1 "):
            return "1er" + words[1:]  # French gives an ordinal to the first of the month only.
        return words

    def moment(self, time: float) -> Markup:
        return dates.moment(time, self.language)

    def duration(self, seconds: float) -> str:
        return format_timedelta(round(seconds), threshold=2, format="short", locale=self.language)

    def preset(self, game: str, name: str | None) -> Text | None:
        """The preset's label, or None for the game's default preset."""
        presets = game_class(game).presets if game in game_names() else ()
        return next((each.label for each in presets[1:] if each.name == name), None)
