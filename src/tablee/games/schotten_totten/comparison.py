"""The stones at which two moves may differ, and the facts on the table that bear on each."""

from collections.abc import Iterator

from tablee.ai.review.comparison import Cause, Comparison, Difference, Part
from tablee.core.text import Text, _, ngettext
from tablee.games.schotten_totten import advice
from tablee.games.schotten_totten.cards import PLACES, STONES, card_name
from tablee.games.schotten_totten.formations import Formation, FormationKind, formation
from tablee.games.schotten_totten.moves import Move
from tablee.games.schotten_totten.previews import Outlook, Prospect
from tablee.games.schotten_totten.words import describe, formation_name, kind_name

KINDS = {
    "missed-stone": _("Missing a stone"),
    "given-stone": _("Giving a stone away"),
    "spent-card": _("Spending a card that another stone needs"),
    "spoilt-side": _("Spoiling a formation"),
    "missed-formation": _("Passing up a good formation"),
    "missed-wait": _("Committing to a stone too soon"),
    "wrong-stone": _("Choosing the wrong stone"),
}


class StoneComparison(Comparison):
    parts = tuple(Part(f"stone-{n + 1}", worth) for worth in (1.0, -1.0) for n in range(STONES))
    least_loss = 0.03

    def __init__(self, outlook: Outlook, better: Move, worse: Move) -> None:
        self.outlook, self.better, self.worse, self.seat = outlook, better, worse, outlook.view.turn
        self.good, self.bad = outlook.play(better), outlook.play(worse)
        self.mine, self.theirs = outlook.view.sides[self.seat], outlook.view.sides[1 - self.seat]

    def effect(self, found: Difference) -> Text:
        values = {"stone": found.part % STONES + 1, "e": found.margin(2), **_percents(found)}
        if found.part < STONES:
            return _("your chance of stone {stone} is {now}% instead of {was}% (±{e})", **values)
        return _("their chance of stone {stone} is {now}% instead of {was}% (±{e})", **values)

    def mark(self, found: Difference) -> Text:
        """A lane is narrow, so this is only the swing towards the mover."""
        swing = round(100 * found.change * self.parts[found.part].worth)
        return _("{percent}%", percent=f"{swing:+}".replace("-", "−"))

    def decisive_cause(self) -> Cause | None:
        if self.good.wins_round and not self.bad.wins_round:
            fact = _("“{move}” wins the round.", move=describe(self.better))
            return Cause("missed-stone", fact, advice.LOOK_FOR_THE_WIN, tells_better=True)
        if self.bad.loses_round and not self.good.loses_round:
            fact = _("“{move}” lets them claim the round.", move=describe(self.worse))
            return Cause("given-stone", fact, advice.MIND_THE_PROOF)
        return None

    def causes(self, found: Difference) -> Iterator[Cause]:
        stone = found.part % STONES
        values = {"card": card_name(self.worse.card), "stone": stone + 1}
        if stone in self.good.wins and stone not in self.bad.wins:
            fact = _("“{move}” claims it at once.", move=describe(self.better))
            yield Cause("missed-stone", fact, advice.CLAIM_IT, tells_better=True)
        if stone in self.bad.loses and stone not in self.good.loses:
            if stone == self.worse.stone:
                fact = _("With the {card} there, your side can no longer beat theirs.", **values)
                yield Cause("given-stone", fact, advice.KEEP_IT_OPEN)
            else:
                fact = _("Once the {card} is on the table, they can prove that stone.", **values)
                yield Cause("given-stone", fact, advice.MIND_THE_PROOF)
        kept, left = self._prospect(stone, self.better), self._prospect(stone, self.worse)
        if kept and left:
            if stone == self.worse.stone:
                yield from self._spoiling(stone, kept, left)
            elif self.mine[stone] or stone == self.better.stone:
                yield from self._spending(stone, kept, left)
        if stone == self.better.stone and kept:
            yield from self._building(stone, kept)
        if stone == self.worse.stone:
            yield from self._committing(stone)

    def _spoiling(self, stone: int, kept: Prospect, left: Prospect) -> Iterator[Cause]:
        """The worse move lowers what its own side can come to."""
        values = {"card": card_name(self.worse.card), "lesser": formation_name(left.best)}
        if self.mine[stone] and kept.best.kind > left.best.kind:
            fact = _(
                "With the {card}, that side makes {lesser} at best, instead of {formation}.",
                formation=formation_name(kept.best),
                **values,
            )
            yield Cause("spoilt-side", fact, advice.KEEP_THE_FORMATION)

    def _spending(self, stone: int, kept: Prospect, left: Prospect) -> Iterator[Cause]:
        """The worse move puts down elsewhere a card that this side needs."""
        card, held = self.worse.card, kept.in_hand
        side = self.mine[stone] + (self.better.card,) * (stone == self.better.stone)
        made = [formation(side + way) for way in kept.ways if card in way]
        if held and held.kind > (left.in_hand.kind if left.in_hand else FormationKind.SUM):
            made = [held] if card != self.better.card or stone == self.better.stone else []
        if made and made[0].kind > FormationKind.SUM:
            values = {"card": card_name(card), "formation": formation_name(made[0])}
            fact = _("That stone needs the {card}, for {formation}.", **values)
            yield Cause("spent-card", fact, advice.KEEP_THE_CARD)

    def _building(self, stone: int, kept: Prospect) -> Iterator[Cause]:
        """What the better move makes of its side."""
        values = {"card": card_name(self.better.card), "formation": formation_name(kept.best)}
        tip, kind = advice.BUILD, "missed-formation"
        if self.good.is_complete:
            fact, tip = _("The {card} would complete {formation} there.", **values), advice.COMPLETE
        elif kept.in_hand and kept.in_hand.kind > FormationKind.SUM:
            values["formation"] = formation_name(kept.in_hand)
            fact = _("With the {card} there, your hand makes {formation}.", **values)
        elif self.mine[stone]:
            if kept.best.kind == FormationKind.SUM:
                return
            fact = ngettext(
                "With the {card} there, {n} card would give you {kind}.",
                "With the {card} there, any of {n} cards would give you {kind}.",
                len(kept.ways),
                kind=kind_name(kept.best.kind),
                **values,
            )
        elif stone == self.worse.stone:
            fact = _(
                "The {card} is a better start there than the {other}.",
                other=card_name(self.worse.card),
                **values,
            )
            tip, kind = advice.ANSWER_WELL, "wrong-stone"
        elif self.theirs[stone]:
            fact, tip, kind = self._facing(stone), advice.FACE_THE_WEAK, "wrong-stone"
        else:
            fact = _("The {card} would start that side, towards {formation}.", **values)
            tip, kind = advice.START_WELL, "wrong-stone"
        yield Cause(kind, fact, tip, tells_better=True)

    def _committing(self, stone: int) -> Iterator[Cause]:
        """The worse move fixes a side that was better left open, or filled otherwise."""
        values = {"card": card_name(self.worse.card)}
        best, held = self.bad.prospect.best, self.bad.prospect.in_hand
        if self.bad.is_complete:
            fact = _(
                "The {card} closes your side at {formation}.",
                formation=formation_name(best),
                **values,
            )
            yield Cause("missed-wait", fact, advice.KEEP_IT_OPEN)
        elif self.mine[stone] and best.kind > FormationKind.SUM:
            fact = ngettext(
                "With the {card} there, only {n} card gives you {kind}.",
                "With the {card} there, only {n} cards give you {kind}.",
                len(self.bad.prospect.ways),
                card=values["card"],
                kind=kind_name(best.kind),
            )
            yield Cause("spoilt-side", fact, advice.COUNT_THE_OUTS)
        elif self.theirs[stone] and best <= self._their_best(stone):
            fact = _(
                "The {card} leads to {formation} at best. {facing}",
                card=values["card"],
                formation=formation_name(best),
                facing=self._facing(stone),
            )
            yield Cause("wrong-stone", fact, advice.ANSWER_WELL)
        elif self.theirs[stone] and (not held or held <= self._their_best(stone)):
            fact = _(
                "{facing} To beat that, the {card} needs cards that you do not hold.",
                card=values["card"],
                facing=self._facing(stone),
            )
            yield Cause("wrong-stone", fact, advice.ANSWER_WELL)
        elif not self.mine[stone]:
            fact = _(
                "It ties an empty side to the {card}, before you know what you need.", **values
            )
            yield Cause("missed-wait", fact, advice.STAY_FREE)

    def indirect_cause(self) -> Cause | None:
        is_spared = self.better.card != self.worse.card
        if is_spared and (
            self.better.stone == self.worse.stone or not self.mine[self.better.stone]
        ):
            fact = _(
                "It gives up the {card}, which you could have played later.",
                card=card_name(self.worse.card),
            )
            return Cause("spent-card", fact, advice.SPEND_THE_WORST)
        fact = _(
            "It uses up a place at stone {stone}, where you could have played later.",
            stone=self.worse.stone + 1,
        )
        return Cause("missed-wait", fact, advice.WAIT)

    def _their_best(self, stone: int) -> Formation:
        theirs = self.outlook.prospect(1 - self.seat, self.theirs[stone])
        return theirs.best if theirs else self.outlook.stones.best_of(1 - self.seat, stone)

    def _facing(self, stone: int) -> Text:
        name = formation_name(self._their_best(stone))
        if len(self.theirs[stone]) == PLACES:
            return _("They have {formation} there.", formation=name)
        return _("The best that they can make there is {formation}.", formation=name)

    def _prospect(self, stone: int, move: Move) -> Prospect | None:
        """What my side of a stone can come to after one of the two moves."""
        if move.stone == stone:
            return (self.good if move == self.better else self.bad).prospect
        return self.outlook.prospect(self.seat, self.mine[stone], move.card)


def _percents(found: Difference) -> dict[str, int]:
    was = round(100 * found.better[0])
    return {"was": was, "now": min(100, max(0, was + round(100 * found.change)))}
