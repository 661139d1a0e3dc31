"""What someone asks to play, in a quick match or a challenge."""

from msgspec import Struct

from tablee.core.game import AnyGame
from tablee.core.registry import game_class
from tablee.core.text import _, excerpt
from tablee.runtime.refusals import Kind, Refusal
from tablee.tables.model.events import Setup
from tablee.tables.model.pace import Pace
from tablee.tables.model.seats import Seat


class Terms(Struct, kw_only=True):
    """With no `preset`, the game's default options."""

    game: str
    preset: str | None = None
    pace: Pace | None = None
    rated: bool = False

    def game_for(self, players: int) -> AnyGame:
        kind = game_class(self.game)
        presets = {preset.name: preset.options for preset in kind.presets}
        if self.preset is not None and self.preset not in presets:
            text = _(
                "This game has no preset “{name}”. Choose from: {choices}.",
                name=excerpt(self.preset),
                choices=", ".join(presets) or "—",
            )
            raise Refusal(Kind.INVALID, "no-such-preset", text)
        return kind.for_players(players, presets[self.preset] if self.preset else {})

    def setup(self, seats: list[Seat], host: str | None, public: bool) -> Setup:
        options = dict(self.game_for(len(seats)).options)
        return Setup(
            "chosen", self.game, tuple(seats), options, host, self.pace, self.rated, public
        )
