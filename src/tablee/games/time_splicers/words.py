"""Moves in words, and what `game.explain` says for one. The coach uses `comparison.py`."""

from collections.abc import Iterator

from tablee.core.text import Text, _, ngettext
from tablee.core.view import seats_of
from tablee.games.time_splicers.board import PAYING_LENGTH, Board
from tablee.games.time_splicers.cards import NUMBER, colour_of
from tablee.games.time_splicers.legality import Turn
from tablee.games.time_splicers.moves import Move
from tablee.games.time_splicers.previews import Preview, collapsing, preview
from tablee.games.time_splicers.rules import act
from tablee.games.time_splicers.variant import TimeSplicersVariant
from tablee.games.time_splicers.view import TimeSplicersView


def name_of(card: str) -> Text:
    number = NUMBER[card]
    return {
        "B": _("blue {number}", number=number),
        "G": _("green {number}", number=number),
        "R": _("red {number}", number=number),
        "Y": _("yellow {number}", number=number),
    }[colour_of(card)]


def describe(move: Move) -> Text:
    card = name_of(move.card) if move.card else ""
    return {
        "move": _("Move to the {card}", card=card),
        "play": _("Play the {card}", card=card),
        "vortex": _("Take a vortex to the {card}", card=card),
        "jump": _("Jump to the {card}", card=card),
        "land": _("Land on the {card}", card=card),
        "portal": _("Enter the Portal"),
        "freeze": _("Freeze this timeline"),
        "end": _("End turn"),
    }[move.verb]


def explain(game: TimeSplicersVariant, view: TimeSplicersView, move: Move) -> Text | None:
    """The weightiest thing to be said for a move: what it gains, else what it prepares."""
    if view.turn in seats_of(view.left):
        return None  # No move brings this seat nearer to a win.
    outcome = preview(game, view, move)
    return next(_gains(outcome), None) or next(_plans(game, view, move, outcome), None)


def _gains(outcome: Preview) -> Iterator[Text]:
    kinds = {event.kind for event in outcome.events if event.crystals > 0 or event.tokens > 0}
    if outcome.wins:
        yield _("It wins the game.")
    if outcome.crystals > 0:
        if "empty" in kinds and len(kinds - {"fixed-point"}) == 1:
            yield _("You are the last to leave this timeline: it collapses and gives a crystal.")
        yield ngettext(
            "It sets off a collapse worth {n} crystal.",
            "It sets off a collapse worth {n} crystals.",
            outcome.crystals,
        )
    if "fixed-point" in kinds:
        yield _("It makes a fixed point, which gives you a Time Jump token.")


def _plans(
    game: TimeSplicersVariant, view: TimeSplicersView, move: Move, outcome: Preview
) -> Iterator[Text]:
    seat, board = view.turn, Board.seen_in(view)
    act(board, seat, move)
    if any(event.kind == "overflow" for event in outcome.events):
        return  # The hand is thrown away, and any plan with it.
    hand = tuple(card for card in view.hand if card != move.card)
    reach = Turn(board, seat, hand, acted=False).legal_moves()
    gains = collapsing(board, hand)
    if ready := [step.card for step in reach if step.verb == "play" and step.card in gains]:
        best = max(ready, key=gains.__getitem__)
        yield ngettext(
            "From there, your {card} can set off a collapse worth {n} crystal.",
            "From there, your {card} can set off a collapse worth {n} crystals.",
            gains[best],
            card=name_of(best),
        )
    timeline = board.timeline_at(board.meeples[seat])
    if timeline and not timeline.freezes and len(timeline.cards) >= PAYING_LENGTH:
        if board.seats_on(timeline.cards) == (seat,):
            yield _(
                "You are then alone on a timeline of {n} cards: leaving it will give a crystal.",
                n=len(timeline.cards),
            )
        elif move.verb in ("move", "vortex", "jump") and _joins_one_rival(view, timeline.cards):
            yield _("While you stand there, your rival gets no crystal for leaving this timeline.")
    if move.verb == "freeze":
        yield _("While your freeze is there, nobody can collapse this timeline by leaving it.")
    if move.verb == "portal":
        yield _("From the Portal you can play any numbered card next turn, and you draw now.")
    if move.verb == "end" and view.tokens[seat]:
        yield ngettext(
            "Keep your Time Jump token for a better moment.",
            "Keep your {n} Time Jump tokens for a better moment.",
            view.tokens[seat],
        )
    if move.verb == "play":
        unseen = tuple(game.unseen(view))
        yield _(
            "Cards that would then give a rival a collapse: {n} of the {total} unseen.",
            n=len(collapsing(board, unseen)),
            total=len(unseen),
        )


def _joins_one_rival(view: TimeSplicersView, cards: tuple[str, ...]) -> bool:
    there = {seat for seat, place in enumerate(view.meeples) if place in cards}
    return len(there) == 1 and not there & {view.turn, *seats_of(view.left)}
