"""Why one move beats another: the weightiest fact in the view that tells them apart."""

from collections.abc import Iterator
from operator import itemgetter

from tablee.core.game import Reason
from tablee.core.text import Text, _, ngettext
from tablee.games.schotten_totten.cards import NUMBER, PLACES, STONES, card_name
from tablee.games.schotten_totten.formations import Formation, FormationKind
from tablee.games.schotten_totten.moves import Move
from tablee.games.schotten_totten.previews import Outlook
from tablee.games.schotten_totten.words import formation_name

KINDS = {
    "missed-stone": _("Missing a stone"),
    "given-stone": _("Giving a stone away"),
    "spent-card": _("Spending a card that another stone needs"),
    "spoilt-side": _("Spoiling a formation"),
    "missed-formation": _("Passing up a good formation"),
    "missed-wait": _("Missing a way to wait"),
    "wrong-stone": _("Choosing the wrong stone"),
}

Fact = tuple[float, str, Text]
"""A rough weight, a kind and a sentence."""


def compare(outlook: Outlook, better: Move, worse: Move) -> Reason | None:
    if not better.card or better == worse:
        return None
    weightiest = max(_Comparison(outlook, better, worse).facts(), key=itemgetter(0), default=None)
    return Reason(*weightiest[1:]) if weightiest else None


class _Comparison:
    def __init__(self, outlook: Outlook, better: Move, worse: Move) -> None:
        self.outlook, self.better, self.worse = outlook, better, worse
        self.seat, self.good, self.bad = (
            outlook.view.turn,
            outlook.play(better),
            outlook.play(worse),
        )
        self.mine, self.theirs = outlook.view.sides[self.seat], outlook.view.sides[1 - self.seat]

    def facts(self) -> Iterator[Fact]:
        for some in self._stones, self._spending, self._spoiling, self._building, self._placing:
            yield from some()

    def _stones(self) -> Iterator[Fact]:
        if self.good.wins_round and not self.bad.wins_round:
            yield 100, "missed-stone", _("It wins the round.")
        if self.bad.loses_round and not self.good.loses_round:
            yield 90, "given-stone", _("The other move loses the round.")
        for stone in sorted({*self.good.wins} - {*self.bad.wins}):
            yield 7, "missed-stone", _("It wins stone {stone}.", stone=stone + 1)
        for stone in sorted({*self.bad.loses} - {*self.good.loses}):
            if stone == self.worse.stone or self.better.card == self.worse.card:
                text = _("The other move loses stone {stone}.", stone=stone + 1)
            else:
                text = _(
                    "It keeps {card} hidden, which would prove stone {stone} for your opponent.",
                    card=card_name(self.worse.card),
                    stone=stone + 1,
                )
            yield 3 if self._is_lost(stone) else 8, "given-stone", text

    def _spending(self) -> Iterator[Fact]:
        """The worse move uses up a card with which the hand makes something good."""
        for stone in self.outlook.stones.open_to(self.seat):
            is_elsewhere = stone not in (self.better.stone, self.worse.stone)
            if self.mine[stone] and is_elsewhere and not self._is_lost(stone):
                kept, left = self._in_hand(stone, self.better), self._in_hand(stone, self.worse)
                if kept and kept.kind > (left.kind if left else FormationKind.SUM):
                    text = _(
                        "It keeps {card} for stone {stone}, where your hand makes {formation}.",
                        card=card_name(self.worse.card),
                        stone=stone + 1,
                        formation=formation_name(kept),
                    )
                    yield 2 + kept.kind + len(self.mine[stone]), "spent-card", text

    def _spoiling(self) -> Iterator[Fact]:
        stone, left = self.worse.stone, self.bad.prospect.best
        kept = self._best(stone, self.better)
        # A side that the better move completes is for `_building` to speak of.
        is_open = not (self.good.is_complete and self.better.stone == stone)
        if not kept or not is_open or self._is_lost(stone):
            return
        if kept.kind > left.kind and kept.kind - left.kind > self._spoilt_by_better():
            text = _(
                "The other move spoils stone {stone}: at best {lesser}, instead of {formation}.",
                stone=stone + 1,
                formation=formation_name(kept),
                lesser=formation_name(left),
            )
            yield 3 + kept.kind - left.kind, "spoilt-side", text

    def _spoilt_by_better(self) -> int:
        """The kinds of formation that the better move gives up at a stone of its own."""
        kept = self._best(self.better.stone, self.worse)
        is_elsewhere = self.better.stone != self.worse.stone and not self._is_lost(
            self.better.stone
        )
        return max(0, kept.kind - self.good.prospect.best.kind) if kept and is_elsewhere else 0

    def _building(self) -> Iterator[Fact]:
        stone, good, bad = self.better.stone, self.good.prospect, self.bad.prospect
        sure = good.best if self.good.is_complete else good.in_hand
        rival = bad.best if self.bad.is_complete else bad.in_hand
        if self._is_lost(stone):
            if not self._is_lost(self.worse.stone):
                text = _("Stone {stone} is lost anyway, so it lets you wait.", stone=stone + 1)
                yield 6.5, "missed-wait", text
        elif stone in self.good.loses:
            return
        elif sure and sure.kind > (rival.kind if rival else FormationKind.SUM):
            name = formation_name(sure)
            text = (
                _("It makes {formation}.", formation=name)
                if self.good.is_complete
                else _("With the rest of your hand, it makes {formation}.", formation=name)
            )
            yield 2.5 + sure.kind, "missed-formation", text
        elif len(self.mine[stone]) == 1 and good.best.kind >= FormationKind.THREE_OF_A_KIND:
            is_run = good.best.kind == FormationKind.COLOUR_RUN
            text = ngettext(
                "It leaves you one card from {kind}, and {n} card would do.",
                "It leaves you one card from {kind}, and {n} cards would do.",
                len(good.ways),
                kind=_("a colour run") if is_run else _("three of a kind"),
            )
            if len(self.mine[self.worse.stone]) != 1 or len(good.ways) > len(bad.ways):
                yield 3.5, "missed-formation", text

    def _placing(self) -> Iterator[Fact]:
        here, there = self.better.stone, self.worse.stone
        if self.mine[here] and not self.mine[there] and not self._is_lost(there):
            text = _("It leaves your side of stone {stone} free for better cards.", stone=there + 1)
            yield 2, "missed-wait", text
        if self.mine[here] or self.mine[there]:
            return
        if self.better.card != self.worse.card and here == there:
            if NUMBER[self.better.card] > NUMBER[self.worse.card]:
                yield 1, "missed-formation", _("It starts the stone with a higher card.")
            return
        weak, strong = (self.outlook.prospect(1 - self.seat, self.theirs[s]) for s in (here, there))
        if weak and strong and weak.best.kind < strong.best.kind:
            text = _(
                "At stone {stone}, the best that your opponent can make is {formation}.",
                stone=here + 1,
                formation=formation_name(weak.best),
            )
            yield 2.5, "wrong-stone", text
        if self._rows(here) > self._rows(there):
            text = _(
                "Rows of three still open to you: {rows} through stone {stone}, "
                "{fewer} through stone {other}.",
                rows=self._rows(here),
                stone=here + 1,
                other=there + 1,
                fewer=self._rows(there),
            )
            yield 1.5, "wrong-stone", text

    def _in_hand(self, stone: int, move: Move) -> Formation | None:
        prospect = self.outlook.prospect(self.seat, self.mine[stone], move.card)
        return prospect.in_hand if prospect else None

    def _best(self, stone: int, move: Move) -> Formation | None:
        """What my side of a stone can come to after one of the two moves."""
        if move.stone == stone:
            return (self.good if move == self.better else self.bad).prospect.best
        prospect = self.outlook.prospect(self.seat, self.mine[stone], move.card)
        return prospect.best if prospect else None

    def _is_lost(self, stone: int) -> bool:
        """Whether the other side is complete, and no card that I can get would beat it."""
        if len(self.theirs[stone]) < PLACES:
            return False
        mine = self.outlook.prospect(self.seat, self.mine[stone])
        theirs = self.outlook.stones.best_of(1 - self.seat, stone)
        return not mine or not self.outlook.stones.beats(self.seat, stone, mine.best, theirs)

    def _rows(self, stone: int) -> int:
        """The rows of three through a stone in which the other player holds none."""
        owners = self.outlook.stones.owners
        firsts = range(max(0, stone - 2), min(stone, STONES - 3) + 1)
        return sum(1 - self.seat not in owners[first : first + 3] for first in firsts)
