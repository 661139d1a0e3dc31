"""How a game with real cards gets its result: from its players, or by forfeit, or by default."""

from collections.abc import Collection, Sequence

from tablee.community.tournaments import rounds
from tablee.community.tournaments.model import conflict
from tablee.community.tournaments.scoring import POINT, Pairing, points_for
from tablee.community.tournaments.snapshot import TournamentSnapshot
from tablee.community.tournaments.store import Change
from tablee.core.text import _
from tablee.runtime.refusals import Kind, Refusal


def report(
    change: Change, player_id: str, round: int, scores: Sequence[int], game: int | None
) -> None:
    """It counts once another player has sent the same. Until then, its sender can change it."""
    tournament = change.tournament
    tournament.check_in_person()
    if tournament.status == "cancelled":
        tournament.check_unfinished()
    pairing = change.snapshot().find_game(player_id, round, game)
    if pairing is None:
        raise Refusal(Kind.FORBIDDEN, "not-paired", _("You have no such game in that round."))
    sent = checked_scores(pairing, scores)
    if pairing.state != "playing":
        # Someone who confirms twice, or after the others have, has nothing to be told.
        if sent == pairing.scores:
            return
        text = _("This game already has its result. Only the organiser can change it.")
        raise conflict("result-counted", text)
    if player_id in (pairing.forfeited_by or ()):
        raise Refusal(Kind.FORBIDDEN, "forfeited", _("You have left this game."))
    reports = list(pairing.reports or [None] * len(pairing.players))
    reports[pairing.players.index(player_id)] = sent
    if reports.count(sent) > 1:
        count(change, pairing, sent)
    else:
        change.set_pairing(pairing, reports=reports)
        change.refresh_inbox(tournament.organiser_id)


def checked_scores(pairing: Pairing, scores: Sequence[int]) -> tuple[int, ...]:
    if len(scores) != len(pairing.players):
        raise Refusal(Kind.INVALID, "bad-scores", _("Give one score for each player."))
    return tuple(scores)


def points_from(pairing: Pairing, scores: Sequence[int]) -> tuple[int, ...]:
    """The highest score wins. Those who left a table that played on tie for last."""
    left = (pairing.forfeited_by or ()) if pairing.state != "forfeit" else ()
    keys = [
        (0, 0) if id in left else (1, it) for id, it in zip(pairing.players, scores, strict=True)
    ]
    return points_for([sum(other > own for other in keys) for own in keys])


def count(change: Change, pairing: Pairing, scores: Sequence[int]) -> None:
    points = points_from(pairing, scores)
    rounds.settle(change, pairing, state="played", points=points, scores=scores)


def forfeit(change: Change, pairing: Pairing, leavers: Collection[str]) -> None:
    """The others play on if they are two or more. What a leaver sent no longer counts."""
    left = [id for id in pairing.players if id in leavers or id in (pairing.forfeited_by or ())]
    if len(pairing.players) - len(left) > 1:
        sent = zip(pairing.players, pairing.reports or (), strict=False)
        reports = [None if id in left else scores for id, scores in sent]
        change.set_pairing(pairing, forfeited_by=left, reports=reports if any(reports) else None)
    else:
        points = [POINT * (id not in left) for id in pairing.players]
        rounds.settle(change, pairing, state="forfeit", points=points, forfeited_by=left)


def leavers_of(seen: TournamentSnapshot) -> list[tuple[Pairing, list[str]]]:
    """The games going on at which someone still sits who has left the tournament, and who.

    Whoever sends their result and then withdraws has finished their game, and is going home.
    """

    def has_left(game: Pairing, id: str) -> bool:
        entrant = seen.entrants[id]
        has_finished = entrant.state == "withdrawn" and not entrant.gone and game.sent_by(id)
        return not (entrant.is_active or has_finished)

    found = []
    for game in seen.in_play:
        seated = (id for id in game.players if id not in (game.forfeited_by or ()))
        if leavers := [id for id in seated if has_left(game, id)]:
            found.append((game, leavers))
    return found


def to_settle(seen: TournamentSnapshot) -> list[Pairing]:
    """The games that need the organiser: their players disagree, or none is left to confirm."""

    def can_confirm(game: Pairing, id: str) -> bool:
        entrant = seen.entrants[id]
        is_out = id in (game.forfeited_by or ()) or entrant.added or game.sent_by(id)
        return entrant.is_active and not is_out

    return [
        game
        for game in seen.in_play
        if len(game.reported) > 1
        or (game.reported and not any(can_confirm(game, id) for id in game.players))
    ]


def forfeit_leavers(change: Change, seen: TournamentSnapshot) -> None:
    for pairing, leavers in leavers_of(seen):
        forfeit(change, pairing, leavers)


def close_round(change: Change, seen: TournamentSnapshot) -> None:
    """Nobody is left to ask. A result that nobody disputed counts, and any other game is void."""
    for pairing in seen.in_play:
        if len(pairing.reported) == 1:
            count(change, pairing, pairing.reported[0])
        else:
            rounds.void(change, pairing)
    change.set(roll_call_at=0.0)


def call_off(change: Change, seen: TournamentSnapshot) -> None:
    for pairing in seen.in_play:
        rounds.void(change, pairing)
