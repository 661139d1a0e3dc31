"""Moves in words, and what `game.explain` says for one. The coach uses `comparison.py`."""

from collections.abc import Iterable

from tablee.core.text import Text, _, ngettext
from tablee.games.lost_cities.cards import CONTINENTS, NUMBER, WAGER, Column, card_name
from tablee.games.lost_cities.moves import DECK, Move
from tablee.games.lost_cities.previews import Outlook


def describe(move: Move) -> Text:
    source = (
        _("the deck")
        if move.source == DECK
        else _("the {continent} pile", continent=CONTINENTS[move.source])
    )
    card = card_name(move.card)
    if move.action == "play":
        return _("Play {card}, then draw from {source}", card=card, source=source)
    return _("Discard {card}, then draw from {source}", card=card, source=source)


def explain(outlook: Outlook, move: Move) -> Text | None:
    """None when no figure on the table speaks for the move."""
    first = (_why_play if move.action == "play" else _why_discard)(outlook, move.card)
    second = _why_draw(outlook, move)
    return _("{first} {second}", first=first, second=second) if first and second else first


def _why_play(outlook: Outlook, card: str) -> Text | None:
    column, play = outlook.column(card), outlook.play(card)
    after, continent = column.plus(card), CONTINENTS[card[0]]
    if len(after) == outlook.rule_set.bonus_length:
        return _(
            "This card earns the bonus: {continent} goes to {score}.",
            continent=continent,
            score=play.score,
        )
    if NUMBER[card] == WAGER or not column:
        return _(
            "Points that can follow it in {continent}: {held} in your hand, {unseen} still unseen.",
            continent=continent,
            held=_points_to_follow(after, outlook.view.hand),
            unseen=_points_to_follow(after, outlook.unseen),
        )
    if not play.locks_out:
        return _("It scores +{change} and locks out no card.", change=play.change)
    return None


def _why_discard(outlook: Outlook, card: str) -> Text | None:
    discard, column = outlook.discard(card), outlook.column(card)
    if discard.opponent_change is None:
        if not column.accepts(card):
            return _("Neither of you can play this card any more.")
        return _("Your opponent can no longer play this card, so it is safe to let go.")
    if not column.accepts(card):
        mine = _("You can no longer play this card.")
    elif column and not outlook.play(card).locks_out:
        return None
    elif column:
        mine = ngettext(
            "Playing it now would lock out {n} card.",
            "Playing it now would lock out {n} cards.",
            len(outlook.play(card).locks_out),
        )
    else:
        mine = ngettext(
            "You hold {n} point in {continent}, and an expedition costs 20.",
            "You hold {n} points in {continent}, and an expedition costs 20.",
            sum(NUMBER[held] for held in outlook.view.hand if held[0] == card[0]),
            continent=CONTINENTS[card[0]],
        )
    theirs = (
        _(
            "It would change your opponent’s score by {change}.",
            change=f"{discard.opponent_change:+}",
        )
        if discard.opponent_started
        else _("Your opponent has not begun this expedition.")
    )
    return _("{first} {second}", first=mine, second=theirs)


def _why_draw(outlook: Outlook, move: Move) -> Text | None:
    drawn = outlook.drawn(move)
    if drawn is None:
        return _("Drawing the last card ends the round.") if outlook.view.deck_size == 1 else None
    column = outlook.column(drawn)
    if move.action == "play" and move.card[0] == drawn[0]:
        column = column.plus(move.card)
    tracker = outlook.tracker()
    if column.accepts(drawn) and (column or len(tracker.wanted) < tracker.turns_left):
        return _("Take {card}: you can still play it.", card=card_name(drawn))
    if len(tracker.wanted) < tracker.turns_left:
        return None
    return _(
        "Drawing from a pile makes the round last (cards to play: {cards}; turns left: {turns}).",
        cards=len(tracker.wanted),
        turns=tracker.turns_left,
    )


def _points_to_follow(column: Column, cards: Iterable[str]) -> int:
    return sum(NUMBER[card] for card in cards if card[0] == column[0][0] and column.accepts(card))
