"""Shuffles, which are a game's only source of chance."""

import random
from collections import Counter
from collections.abc import Iterable, Sequence

from tablee.core.errors import InvalidShuffle
from tablee.core.text import _, excerpt


class Shuffler:
    """Gives the fixed shuffles in turn, then seeded or secure ones, and remembers them all."""

    def __init__(self, seed: int | None = None, fixed: Iterable[Sequence[str]] = ()) -> None:
        self.seed = seed
        try:
            self.fixed = tuple(tuple(map(str, order)) for order in fixed)
        except TypeError:
            raise InvalidShuffle(_("Shuffles must be lists of card names.")) from None
        self.done: tuple[tuple[str, ...], ...] = ()

    def shuffle(self, cards: Iterable[str]) -> list[str]:
        """The cards in a new order, top card first."""
        order = sorted(cards)
        index = len(self.done)
        if index < len(self.fixed):
            _check_permutation(self.fixed[index], order, number=index + 1)
            order = list(self.fixed[index])
        elif self.seed is None:
            random.SystemRandom().shuffle(order)
        else:
            # A new generator for each shuffle, so that copying a state need not copy one.
            random.Random(f"{self.seed}:{index}").shuffle(order)
        self.done += (tuple(order),)
        return order


def _check_permutation(order: Sequence[str], cards: Sequence[str], number: int) -> None:
    given, wanted = Counter(order), Counter(cards)
    if given != wanted:
        raise InvalidShuffle(
            _(
                "Shuffle {number} is not a permutation of the cards being shuffled "
                "(missing: {missing}; extra: {extra}).",
                number=number,
                missing=excerpt(" ".join((wanted - given).elements())) or "—",
                extra=excerpt(" ".join((given - wanted).elements())) or "—",
            )
        )
