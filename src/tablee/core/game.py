"""A game with its options chosen, and all that the site needs to present it."""

import inspect
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, ClassVar, Generic, NamedTuple, Self

import msgspec

from tablee.core.errors import InvalidOption, InvalidPosition, foreign_view
from tablee.core.layout import Layout
from tablee.core.lesson import Lesson
from tablee.core.options import Option, Preset, Value, resolve_options
from tablee.core.position_fields import Fields, Written, join_fields, unless
from tablee.core.position_notation import PositionNotation
from tablee.core.shuffles import Shuffler
from tablee.core.state import MoveT, State, ViewT
from tablee.core.text import Text, _, excerpt, ngettext
from tablee.core.tutorial import Tutorial

OTHER = "other"
"""The kind of a mistake that no fact explains."""


class Reason(NamedTuple):
    """Why one move is better than another."""

    kind: str
    """What the worse move gets wrong: a key of the game's `mistake_kinds`."""
    text: Text
    """A fact that the view shows, and that speaks for the better move."""


class Game(ABC, Generic[MoveT, ViewT]):
    """Subclass this, and name the subclass in the `tablee.games` entry point.

    Beside the subclass's module, a game may keep `static/` (with `board.js`), `templates/`
    (with `rules.html`) and `locale/`.
    """

    name: ClassVar[str]
    title: ClassVar[Text]
    summary: ClassVar[Text]
    """One sentence for the home page."""
    view_type: type[ViewT]
    rules_version: int = 1
    """On the class, the newest version. On a game, the one that it plays."""
    older_rules_versions: ClassVar[Sequence[int]] = ()
    """Those that the game can still play, by reading `self.rules_version`."""
    player_counts: ClassVar[Sequence[int]] = (2,)
    """With more than one count, the game must have an option called `players`."""
    declared_options: ClassVar[Sequence[Option]] = ()
    presets: ClassVar[Sequence[Preset]] = ()
    duplicate_options: ClassVar[Mapping[str, Value]] = {}
    """Those under which a shared deal gives a seat the same cards, whatever the others do.

    To a player they must leave the game as it is: forms don't offer them, and presets ignore them.
    """
    pages: ClassVar[Mapping[str, Text]] = {}
    """Titles of the game's own pages: `templates/NAME.html` is served at `/games/GAME/NAME`."""
    mistake_kinds: ClassVar[Mapping[str, Text]] = {}
    """A name for each kind that `compare_moves` gives."""
    lessons: ClassVar[Sequence[Lesson]] = ()
    board_layout: ClassVar[Layout] = Layout()

    def __init__(self, /, **options: object) -> None:
        self.options: dict[str, Value] = resolve_options(self.declared_options, options)
        self.players = int(self.options.get("players", self.player_counts[0]))

    @classmethod
    def from_options(cls, options: Mapping[str, object], rules_version: object = None) -> Self:
        """The game under a version of its rules: by default, the newest."""
        known = sorted({*cls.older_rules_versions, cls.rules_version})
        if rules_version is None:
            rules_version = cls.rules_version
        if type(rules_version) is not int or rules_version not in known:
            raise InvalidOption(
                _(
                    "{game} has no rules version {found}. This release plays: {known}.",
                    game=cls.title,
                    found=excerpt(repr(rules_version)),
                    known=", ".join(map(str, known)),
                )
            )
        if rules_version == cls.rules_version:
            return cls(**options)
        # Set first, so that a game's `__init__` can read it without having to accept it.
        game = cls.__new__(cls)
        game.rules_version = rules_version
        cls.__init__(game, **options)
        return game

    @classmethod
    def for_players(
        cls, count: int, options: Mapping[str, object], rules_version: int | None = None
    ) -> Self:
        """The game for a table of `count` seats."""
        if count not in cls.player_counts:
            raise InvalidOption(
                _(
                    "{game} cannot be played by {count}. Number of players: {choices}.",
                    game=cls.title,
                    count=count,
                    choices=", ".join(map(str, cls.player_counts)),
                )
            )
        seats = {"players": count} if len(cls.player_counts) > 1 else {}
        game = cls.from_options({**seats, **options}, rules_version)
        if game.players != count:
            raise InvalidOption(
                _(
                    "The option players is {players}, but there are {count} seats.",
                    players=game.players,
                    count=count,
                )
            )
        return game

    @classmethod
    def folder(cls) -> Path:
        return Path(inspect.getfile(cls)).parent

    @property
    def preset(self) -> Preset | None:
        """The preset that these options amount to, whatever the number of players."""
        ignored = {name: self.options[name] for name in self.duplicate_options}
        for preset in self.presets:
            if self.for_players(self.players, preset.options).options | ignored == self.options:
                return preset
        return None

    @property
    def stated_options(self) -> dict[str, Value]:
        """As records and tables give them: all but the `duplicate_options` at their default.

        So an ordinary game can be read by a release that knows nothing of duplicate play.
        """
        return {
            option.name: self.options[option.name]
            for option in self.declared_options
            if option.name not in self.duplicate_options
            or self.options[option.name] != option.default
        }

    def deal_count(self) -> int:
        """How many times the whole deck is dealt in a game. Duplicate play fixes each of them."""
        return 1

    def new(
        self,
        seed: int | None = None,
        shuffles: Iterable[Sequence[str]] | None = None,
        position: str | None = None,
    ) -> State[MoveT, ViewT]:
        """Deal a game. `shuffles` fixes each shuffle in turn; then `seed` takes over.

        From a `position`, the first shuffle is of the cards that it leaves unseen.
        """
        shuffler = Shuffler(seed, () if shuffles is None else shuffles)
        if position is None:
            return self._deal(shuffler)
        fields, notation = Fields(position), self.notation_or_refuse()
        # The rules version is this game's, since a record's position outlives the newest rules.
        if (fields.game, self.read_options(fields)[0]) != (self.name, self.options):
            raise InvalidPosition(_("This position is of another game, or has other options."))
        state = notation.deal(notation.read(fields), shuffler)
        state.start = self.format_position(state.view(state.turn))
        return state

    def format_position(self, view: ViewT) -> str:
        """The position of the seat to move, as text that `tablee.parse_position` reads back."""
        notation = self.notation_or_refuse()
        if not isinstance(view, self.view_type) or len(view.scores) != self.players:
            raise foreign_view(self, "it is another game's")
        if not view.legal:
            raise InvalidPosition(_("Only the view of the seat to move is a position."))
        return self.position_text(notation.write(view))

    def position_text(self, fields: Written) -> str:
        """The game's name, the options that are not its defaults, and these fields."""
        options = {
            _field_of(option): unless([option.default], [self.options[option.name]])
            for option in self.declared_options
        }
        spelt = {name: [str(value).lower() for value in items] for name, items in options.items()}
        version = unless([type(self).rules_version], [self.rules_version])
        return join_fields(self.name, {**spelt, "v": version, **fields})

    @classmethod
    def read_options(cls, fields: Fields) -> tuple[dict[str, Value], int]:
        """Take a position's options and rules version out of its fields."""
        given = [(option, fields.word(_field_of(option))) for option in cls.declared_options]
        options = {each.name: each.parse(word) if word else each.default for each, word in given}
        return options, fields.number("v", cls.rules_version, range(1, 1000))

    def position_notation(self) -> PositionNotation[ViewT] | None:
        """With one, the game gets the analysis board."""
        return None

    def notation_or_refuse(self) -> PositionNotation[ViewT]:
        if (notation := self.position_notation()) is None:
            raise InvalidPosition(_("{game} has no way to write a position.", game=self.title))
        return notation

    def view_from_dict(self, data: Mapping[str, Any]) -> ViewT:
        """The inverse of `view.to_dict()`."""
        return msgspec.convert(data, self.view_type)

    @abstractmethod
    def deck(self) -> Sequence[str]:
        """The name of every card in the game."""

    @abstractmethod
    def parse_move(self, text: str) -> MoveT:
        """Read a move in any letter case and spacing, or raise `IllegalMove`."""

    @abstractmethod
    def all_moves(self) -> Sequence[str]:
        """Every move that could ever be legal, in a fixed order: the RL action space."""

    @abstractmethod
    def max_length(self) -> int:
        """A number of moves that no game can exceed."""

    @abstractmethod
    def sample_state(self, view: ViewT, seed: int) -> State[MoveT, ViewT]:
        """A state that gives this view, with the cards that it hides dealt at random."""

    @abstractmethod
    def _deal(self, shuffler: Shuffler) -> State[MoveT, ViewT]:
        """The state at the start of a game."""

    def previews(self, view: ViewT) -> dict[str, Any]:
        """Playing aids as JSON data: `moves` (what each legal move would do) and `tracker`."""
        return {"moves": {}, "tracker": {}}

    def describe(self, move: str) -> Text:
        """A move in words."""
        return _("{move}", move=move)

    def explain(self, view: ViewT, move: str) -> Text | None:
        """A short reason for a good move, from what the view shows."""
        return None

    def compare_moves(self, view: ViewT, better: str, worse: str) -> Reason | None:
        """Why one legal move beats another. By default, what `explain` says for the better."""
        text = self.explain(view, better)
        return Reason(OTHER, text) if text else None

    def rule_of_thumb(self, view: ViewT, move: str) -> float:
        """How good a legal move looks at a glance: the higher, the better. Bots start from it."""
        return 0.0

    def describe_points(self, amount: float) -> Text:
        """A difference in scores, which may have tenths."""
        whole, tenths = divmod(round(10 * amount), 10)
        if tenths:
            return ngettext("{n}.{tenths} points", "{n}.{tenths} points", whole, tenths=tenths)
        return ngettext("{n} point", "{n} points", whole)

    def reveals(self, before: ViewT, after: ViewT) -> bool:
        """Whether the move between two spectator views showed anyone a card new to them."""
        return True

    def tutorial(self) -> Tutorial | None:
        return None

    # The engine knows nothing of bots, so these three types are described in `tablee.ai`.

    def brain(self) -> Any:
        """The game's own `Brain`. Without one, bots search on the readable rules."""
        return None

    def encoding(self) -> Any:
        """The `Encoding` that the research interfaces need."""
        return None

    def trainer(self, seed: int) -> Any:
        """The `Trainer` of the weights that its brain uses."""
        return None

    def __repr__(self) -> str:
        options = "".join(f", {name}={value!r}" for name, value in self.options.items())
        if self.rules_version != type(self).rules_version:
            options += f", rules_version={self.rules_version}"
        return f"tablee.load({self.name!r}{options})"


def _field_of(option: Option) -> str:
    return option.name.replace("_", "-")


AnyGame = Game[Any, Any]
AnyState = State[Any, Any]
