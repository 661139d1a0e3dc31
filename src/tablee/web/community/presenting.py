"""What the templates need put into words, or into coordinates."""

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime

import msgspec
from babel.dates import format_date, format_datetime, format_timedelta
from markupsafe import Markup

from tablee.community.matchmaking.wishes import Wish
from tablee.community.people.passwords import MIN_PASSWORD
from tablee.community.results.ratings import PROVISIONAL_GAMES
from tablee.core.game import AnyGame
from tablee.core.languages import translate
from tablee.core.registry import game_class, game_names
from tablee.core.text import Text, _, ngettext
from tablee.tables.model.pace import Pace
from tablee.web.shell.labels import BOT_NAMES, cover_of, title_of, variant_of
from tablee.web.shell.paces import PACES, pace_name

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
    title = staticmethod(title_of)
    cover = staticmethod(cover_of)
    variant = staticmethod(variant_of)

    def games(self, sizes: Collection[int]) -> list[type[AnyGame]]:
        """Those that can be played at a table of one of these sizes."""
        games = map(game_class, game_names())
        return [game for game in games if any(count in sizes for count in game.player_counts)]

    def paces(self) -> list[Pace | None]:
        return sorted(PACES, key=lambda pace: pace.allowance if pace else math.inf)

    def wish(self, wish: Wish) -> list[Text]:
        """A search in a few words, leaving out what is usual."""
        usual = Wish(game=wish.game, players=min(game_class(wish.game).player_counts))
        told = {"game", "pace", *usual.differences(wish)}
        return [words for name, words in wish_facts(wish).items() if name in told]

    def json(self, value: object) -> str:
        return msgspec.json.encode(value).decode()

    def chart(self, points: Sequence[tuple[float, int]]) -> Chart:
        return Chart.of([rating for _time, rating in points])

    def accuracy_chart(self, points: Sequence[tuple[float, float]]) -> Chart:
        """One game makes a level line."""
        accuracies = [round(accuracy) for _time, accuracy in points]
        return Chart.of(accuracies * 2 if len(accuracies) == 1 else accuracies)

    def mistake_kind(self, game: str, kind: str) -> Text:
        return game_class(game).mistake_kinds.get(kind, _("Other mistakes"))

    def ago(self, time: float) -> Markup:
        if self.now - time < 60:
            words = translate(_("just now"), self.language)
        else:
            words = format_timedelta(int(time - self.now), add_direction=True, locale=self.language)
        return _time(time, "ago", words)

    def date(self, time: float) -> Markup:
        """In UTC, until `dates.js` puts it in the reader's time zone."""
        day = format_date(datetime.fromtimestamp(time, UTC), "long", self.language)
        if self.language == "fr" and day.startswith("1 "):
            day = "1er" + day[1:]  # French gives an ordinal to the first of the month only.
        return _time(time, "date", day)

    def moment(self, time: float) -> Markup:
        """A day and an hour. Likewise."""
        words = format_datetime(datetime.fromtimestamp(time, UTC), "short", locale=self.language)
        return _time(time, "moment", f"{words} UTC")

    def duration(self, seconds: float) -> str:
        return format_timedelta(round(seconds), threshold=2, format="short", locale=self.language)

    def preset(self, game: str, name: str | None) -> Text | None:
        """Its label, unless it is the game's usual one."""
        presets = game_class(game).presets if game in game_names() else ()
        return next((each.label for each in presets[1:] if each.name == name), None)


def wish_facts(wish: Wish) -> dict[str, Text]:
    """Each of a wish's terms in words, by the name of its field."""
    game = wish.game_for(wish.players)
    return {
        "game": game.title,
        "preset": game.preset.label if game.preset else _("House rules"),
        "players": ngettext("{n} player", "{n} players", wish.players),
        "pace": pace_name(wish.pace, wish.rated),
        "rated": _("Rated") if wish.rated else _("Unrated"),
    }


def _time(time: float, kind: str, words: str) -> Markup:
    moment = datetime.fromtimestamp(time, UTC).isoformat(timespec="seconds")
    return Markup('<time class="{}" datetime="{}">{}</time>').format(kind, moment, words)
