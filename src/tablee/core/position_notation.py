"""What a game provides so that its positions can be written down, set up and played from."""

import re
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any, Generic

from tablee.core.errors import InvalidPosition
from tablee.core.position_fields import Fields, Written
from tablee.core.shuffles import Shuffler
from tablee.core.state import State, ViewT
from tablee.core.text import Text, _, excerpt, ngettext


class PositionNotation(ABC, Generic[ViewT]):
    """Lists by seat start with the seat to move. The game's view has `hand` and `deck_size`."""

    def __init__(self, deck: Sequence[str]) -> None:
        self._copies = Counter(deck)
        self._by_code = {self.code(card).lower(): card for card in deck}

    @abstractmethod
    def write(self, view: ViewT) -> Written:
        """All that the seat to move knows, and that a bot may go by."""

    @abstractmethod
    def read(self, fields: Fields) -> ViewT:
        """The view, with no legal moves yet, or `InvalidPosition`.

        What cannot be is refused before what is only missing, for someone who is setting it up.
        """

    @abstractmethod
    def unseen(self, view: ViewT) -> list[str]:
        """The cards that the view cannot place."""

    @abstractmethod
    def deal(self, view: ViewT, shuffler: Shuffler) -> State[Any, ViewT]:
        """The state, with one shuffle of the unseen cards: for the other hands, then the deck."""

    @abstractmethod
    def card_name(self, card: str) -> Text: ...

    def code(self, card: str) -> str:
        """A letter, then perhaps a number or an x."""
        return card

    def spelt(self, cards: Iterable[str]) -> str:
        return "".join(map(self.code, cards))

    def cards(self, item: str) -> tuple[str, ...]:
        codes = re.findall(r"[a-z](?:[0-9]+|x)?|.", item.replace(",", ""))
        for code in codes:
            if code not in self._by_code:
                text = _("This game has no card “{card}”.", card=excerpt(code.capitalize()))
                raise InvalidPosition(text)
        return tuple(self._by_code[code] for code in codes)

    def check_copies(self, placed: Iterable[str]) -> None:
        for card, count in Counter(placed).items():
            name, copies = self.card_name(card), self._copies[card]
            if count > copies == 1:
                raise InvalidPosition(_("The {card} is in two places.", card=name))
            if count > copies:
                raise InvalidPosition(
                    _(
                        "Too many of “{card}”: the game has {copies}, and the position {count}.",
                        card=name,
                        copies=copies,
                        count=count,
                    )
                )


def check_hand_at_most(hand: Sequence[str], most: int) -> None:
    if (extra := len(hand) - most) > 0:
        raise InvalidPosition(
            ngettext("Your hand has {n} card too many.", "Your hand has {n} cards too many.", extra)
        )


def check_hand_at_least(hand: Sequence[str], least: int) -> None:
    if (lack := least - len(hand)) > 0:
        raise InvalidPosition(
            ngettext("Your hand needs {n} more card.", "Your hand needs {n} more cards.", lack)
        )


def from_mover(items: Sequence[Any], turn: int) -> list[Any]:
    """A list by seat, as a position has it. `-turn` turns it back."""
    return [*items[turn:], *items[:turn]]
