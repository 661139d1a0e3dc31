"""The ways in which a table comes about: by choice, as a rematch, as a retry, from a file."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from tablee.ai.bots import check_level
from tablee.core.records import replay
from tablee.core.registry import game_class
from tablee.core.text import Text, _
from tablee.tables.events import Setup
from tablee.tables.refusals import Kind, Refusal
from tablee.tables.seats import Seat
from tablee.tables.table import Table

MAX_UPLOADED_MOVES = 10_000


def checked(setup: Setup) -> Setup:
    """The setup with every option spelled out, so that no later default can change it."""
    game = game_class(setup.game).for_players(len(setup.seats), setup.options)
    for seat in setup.seats:
        if seat.kind == "bot":
            check_level(seat.level or "")
    if setup.rated:
        named = [seat.player for seat in setup.seats if seat.player]
        if any(seat.kind == "bot" for seat in setup.seats):
            raise _unratable(_("Bots cannot play at a rated table."))
        if len(set(named)) < len(named):
            raise _unratable(_("At a rated table, each player has one seat."))
        if game.preset is None:
            raise _unratable(_("Only a game's standard options can be rated."))
    return replace(setup, options=dict(game.options), rules_version=game.rules_version)


def rematch(table: Table, player: str) -> Setup:
    """The same players, each one seat further up. All but the one who asks must still accept."""
    seats = [
        Seat("open" if seat.player not in (player, None) else seat.kind, seat.player, seat.level)
        for seat in table.seats
    ]
    return Setup(
        table.game.name,
        (*seats[1:], seats[0]),
        dict(table.game.options),
        host=player,
        pace=table.setup.pace,
        rated=table.setup.rated,
        public=table.setup.public,
        tally=(*table.tally[1:], table.tally[0]),
    )


def retry(table: Table, player: str, ply: int, seat: int, level: str) -> Setup:
    """The same deal from some ply on, with the player in any seat and bots in the others."""
    if seat not in range(len(table.seats)):
        raise Refusal(Kind.INVALID, "no-such-seat", _("This table has no such seat."))
    moves = table.position.view(None).moves[:ply]
    state = table.game.new(shuffles=table.position.shuffles)
    for move in moves:
        state.play(move)
    if ply > table.ply or state.winners is not None:
        raise Refusal(Kind.INVALID, "no-such-ply", _("There is nothing left to play from there."))
    # Later deals of the whole deck stay valid whatever is played; reshuffles of a pile do not.
    deals = table.position.shuffles
    if not all(map(table.is_deal, deals)):
        deals = state.shuffles
    seats = [Seat("bot", level=level)] * len(table.seats)
    seats[seat] = Seat("human", player)
    return Setup(
        table.game.name,
        tuple(seats),
        dict(table.game.options),
        host=player,
        deals=deals,
        moves=moves,
    )


def upload(record: Mapping[str, Any], player: str | None) -> Setup:
    """A finished table with nobody at it, to replay and review."""
    state = replay(record)
    if state.ply > MAX_UPLOADED_MOVES:
        text = _("A record cannot have more than {n} moves.", n=MAX_UPLOADED_MOVES)
        raise Refusal(Kind.TOO_LARGE, "record-too-long", text)
    view = state.view(None)
    return Setup(
        state.game.name,
        (Seat("human"),) * state.game.players,
        dict(state.game.options),
        host=player,
        deals=state.shuffles,
        moves=view.moves,
        left=view.left,
        uploaded=True,
    )


def _unratable(text: Text) -> Refusal:
    return Refusal(Kind.INVALID, "cannot-be-rated", text)
