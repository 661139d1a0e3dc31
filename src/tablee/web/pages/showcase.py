"""A game as the pages present it, with a generic fallback for each part that it lacks."""

from dataclasses import dataclass
from functools import cache, cached_property

from tablee.core.game import AnyGame
from tablee.core.options import Option, Preset, Value
from tablee.core.text import Text, _


@dataclass(frozen=True)
class Showcase:
    game: AnyGame

    @property
    def has_board(self) -> bool:
        return self.has("static/board.js")

    @property
    def board(self) -> str:
        return self._asset("board.js") or "/static/js/stage/generic-board.js"

    @property
    def styles(self) -> str | None:
        return self._asset("board.css") if self.has_board else "/static/css/generic-board.css"

    @property
    def cover(self) -> str:
        return self._asset("cover.svg") or "/static/img/cover.svg"

    @property
    def setup(self) -> str | None:
        """The script that lays out the game's places, for setting up a position."""
        return self._asset("setup.js")

    @property
    def has_analysis(self) -> bool:
        return self.setup is not None and self.game.position_notation() is not None

    @cached_property
    def has_tutorial(self) -> bool:
        return self.game.tutorial() is not None

    @property
    def pages(self) -> dict[str, Text]:
        rules = {"rules": _("Rules")} if self.has("templates/rules.html") else {}
        return rules | dict(self.game.pages)

    @property
    def options(self) -> list[Option]:
        """Those that a form offers. The number of players follows from the seats."""
        unasked = {"players", *self.game.duplicate_options}
        return [option for option in self.game.declared_options if option.name not in unasked]

    @property
    def presets(self) -> list[tuple[Preset, dict[str, Value]]]:
        """Each preset with the value of every option that a form offers."""
        defaults = {option.name: option.default for option in self.options}
        return [(preset, defaults | dict(preset.options)) for preset in self.game.presets]

    @property
    def variant(self) -> list[Text]:
        """Which rules are in play, in a few words."""
        if preset := self.game.preset:
            return [preset.description]
        return [
            self._setting(option)
            for option in self.options
            if self.game.options[option.name] != option.default
        ]

    def move_names(self) -> dict[str, Text]:
        return {move: self.game.describe(move) for move in self.game.all_moves()}

    def board_data(self) -> dict[str, object]:
        """What a page's script needs in order to set up the board."""
        if self.has_board:
            return {"board": self.board, "words": {}}
        layout = vars(self.game.board_layout)
        return {"board": self.board, "words": self.move_names(), "layout": layout}

    def has(self, path: str) -> bool:
        return _has_file(type(self.game), path)

    @staticmethod
    def choice_label(option: Option, choice: Value) -> Text | str:
        if choice in option.choice_labels:
            return option.choice_labels[choice]
        if isinstance(choice, bool):
            return _("Yes") if choice else _("No")
        return str(choice)

    def _setting(self, option: Option) -> Text:
        value = self.game.options[option.name]
        return option.choice_labels.get(value) or _(
            "{option}: {value}", option=option.label, value=self.choice_label(option, value)
        )

    def _asset(self, name: str) -> str | None:
        return f"/games/{self.game.name}/static/{name}" if self.has(f"static/{name}") else None


@cache
def _has_file(game: type[AnyGame], path: str) -> bool:
    return (game.folder() / path).is_file()
