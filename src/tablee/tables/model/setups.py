"""Checking a new table's setup, and making the setup of a rematch, a retry or an upload."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from tablee.ai.bots.levels import check_level
from tablee.core.errors import InvalidRecord
from tablee.core.game import AnyGame, AnyState
from tablee.core.records import replay
from tablee.core.registry import game_class
from tablee.core.text import Text, _
from tablee.core.view import View, seats_of
from tablee.runtime.refusals import Kind, Refusal
from tablee.tables.model.events import Setup
from tablee.tables.model.seats import Seat
from tablee.tables.model.table import Table

MAX_UPLOADED_MOVES = 10_000


def checked(setup: Setup) -> Setup:
    """The setup with every option spelled out, so that no later default can change it.

    A table that repeats a game keeps its rules version. Any other gets the newest.
    """
    version = setup.rules_version if setup.repeats_a_game else None
    game = game_class(setup.game).for_players(len(setup.seats), setup.options, version)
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
        Seat(seat.kind, seat.player, seat.level, nickname=seat.nickname)
        if seat.player in (player, None)
        else Seat("open", seat.player, nickname=seat.nickname)
        for seat in table.seats
    ]
    tally = table.earlier_tally if table.practice else table.tally
    return Setup(
        "rematch",
        table.game.name,
        (*seats[1:], seats[0]),
        dict(table.game.options),
        host=player,
        pace=table.setup.pace,
        rated=table.setup.rated,
        public=table.setup.public,
        tally=(*tally[1:], tally[0]),
        rotation=(table.setup.rotation + 1) % len(seats),
    )


def retry(table: Table, player: str, ply: int, seat: int, level: str) -> Setup:
    """The same deal from some ply on, with the player in any seat and bots in the others."""
    if seat not in range(len(table.seats)):
        raise Refusal(Kind.INVALID, "no-such-seat", _("This table has no such seat."))
    state = _position_at(table, min(ply, table.ply))
    if ply > table.ply or state.winners is not None:
        raise Refusal(Kind.INVALID, "no-such-ply", _("There is nothing left to play from there."))
    view = state.view(None)
    if any(gone.seat == seat for gone in view.left):
        text = _("That player had left the game by then. Choose an earlier move or another seat.")
        raise Refusal(Kind.INVALID, "no-such-ply", text)
    # Later deals of the whole deck stay valid whatever is played; reshuffles of a pile do not.
    deals = table.position.shuffles
    if not all(map(table.is_deal, deals)):
        deals = state.shuffles
    return Setup(
        "retry",
        table.game.name,
        _against_bots(len(table.seats), seat, player, level),
        dict(table.game.options),
        host=player,
        rules_version=table.game.rules_version,
        position=state.start,
        deals=deals,
        moves=view.moves,
        left=view.left,
    )


def from_position(game: AnyGame, view: View, player: str, level: str) -> Setup:
    """The player takes the seat to move, and the unseen cards are dealt at random."""
    if view.turn in seats_of(view.left):
        raise Refusal(Kind.INVALID, "no-such-seat", _("The player to move has left this game."))
    return Setup(
        "position",
        game.name,
        _against_bots(game.players, view.turn, player, level),
        dict(game.options),
        host=player,
        rules_version=game.rules_version,
        position=game.format_position(view),
        left=view.left,
    )


def _against_bots(count: int, own: int, player: str, level: str) -> tuple[Seat, ...]:
    return tuple(
        Seat("human", player) if seat == own else Seat("bot", level=level) for seat in range(count)
    )


def upload(
    record: Mapping[str, Any], player: str | None, names: Sequence[str | None] = ()
) -> Setup:
    """A finished table with nobody at it, to replay and review."""
    moves = record.get("moves")
    if isinstance(moves, list) and len(moves) > MAX_UPLOADED_MOVES:
        text = _("A record cannot have more than {n} moves.", n=MAX_UPLOADED_MOVES)
        raise Refusal(Kind.TOO_LARGE, "record-too-long", text)
    state = replay(record)
    view, nicknames = state.view(None), dict(enumerate(names))
    return Setup(
        "upload",
        state.game.name,
        tuple(Seat("human", nickname=nicknames.get(seat)) for seat in range(state.game.players)),
        dict(state.game.options),
        host=player,
        rules_version=state.game.rules_version,
        position=state.start,
        deals=state.shuffles,
        moves=view.moves,
        left=view.left,
    )


def _position_at(table: Table, ply: int) -> AnyState:
    """Those who had left by then are back in the game, unless their leaving changed a score."""
    record = table.position.record()
    so_far = record | {"moves": record["moves"][:ply], "scores": None, "winners": None}
    left = [gone for gone in record.get("left", ()) if gone["ply"] < ply]
    as_played = replay(so_far | {"left": left})
    if left:
        with suppress(InvalidRecord):
            return replay(so_far | {"left": [], "scores": as_played.scores()})
    return as_played


def _unratable(text: Text) -> Refusal:
    return Refusal(Kind.INVALID, "cannot-be-rated", text)
