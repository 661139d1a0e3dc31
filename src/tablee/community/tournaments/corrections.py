"""An organiser's word on a result: correcting any game's, or giving one to a game in person."""

from typing import Annotated

from msgspec import UNSET, Meta, Struct, UnsetType

from tablee.community.people.codes import Id
from tablee.community.tournaments import rounds
from tablee.community.tournaments.in_person import results
from tablee.community.tournaments.model import LARGEST_TABLE, conflict
from tablee.community.tournaments.scoring import HALF, Pairing, points_for
from tablee.community.tournaments.snapshot import TournamentSnapshot
from tablee.community.tournaments.store import Change
from tablee.core.text import Text, _
from tablee.runtime.refusals import Kind, Refusal

MAX_SCORE = 9999

Scores = Annotated[
    list[Annotated[int, Meta(ge=-MAX_SCORE, le=MAX_SCORE)]], Meta(max_length=LARGEST_TABLE)
]


class Correction(Struct):
    """For the game that `player` had in `round`. In a match it is their `game`, counted from 1, or
    by default the last that can be corrected.

    `places` are by seat, and the lowest is first. With null, each gets half a point. In person,
    give either those, or the `scores` by seat, or the players who were `absent`. `undo` gives back
    the first result, which no places can do for a game that was compared with other tables.
    """

    round: int
    player: Id
    places: Annotated[list[int], Meta(max_length=LARGEST_TABLE)] | UnsetType | None = UNSET
    scores: Scores | None = None
    absent: Annotated[list[Id], Meta(min_length=1, max_length=LARGEST_TABLE)] | None = None
    game: int | None = None
    undo: bool = False

    def __post_init__(self) -> None:
        given = self.places is not UNSET, self.scores is not None, self.absent is not None
        if sum(given) + self.undo != 1:
            raise ValueError("give one of `places`, `scores`, `absent` and `undo`")


def correct(change: Change, wish: Correction) -> Text | None:
    """Return what it is too late to change, if that needs saying."""
    tournament = change.tournament
    if tournament.status == "cancelled":
        tournament.check_unfinished()
    if wish.places is UNSET and not wish.undo:
        tournament.check_in_person()
    seen = change.snapshot()
    pairing = _game_meant(seen, wish)
    if wish.absent:
        _mark_absent(change, pairing, wish.absent)
    elif wish.undo:
        if pairing.points_before:
            _write(change, pairing, pairing.points_before, None)
    else:
        _write(change, pairing, _points(pairing, wish), wish.scores)
    return seen.format.beyond_correction(seen, pairing.round)


def _write(
    change: Change, pairing: Pairing, points: tuple[float, ...], scores: Scores | None
) -> None:
    """An earlier result is still shown. An online game and its ratings are left as they are."""
    tournament = change.tournament
    if pairing.points is None:
        if pairing.state == "played":
            raise conflict("not-over", _("This game gets its points when the round is over."))
        if not tournament.in_person:
            raise conflict("not-over", _("The game is not over yet."))
        rounds.settle(change, pairing, state="played", points=points, scores=scores)
        return
    first = pairing.points_before or pairing.points
    # In person, scores that no longer go with the points would only mislead.
    rescored = {"scores": scores} if tournament.in_person else {}
    before = None if points == first else first
    rounds.settle(change, pairing, points=points, points_before=before, **rescored)
    if tournament.status == "over":
        rounds.write_places(change, change.snapshot())


def _game_meant(seen: TournamentSnapshot, wish: Correction) -> Pairing:
    game = wish.game
    if game is None and not seen.tournament.in_person:
        ended = [it for it in seen.games_of(wish.player, wish.round) if it.points is not None]
        game = len(ended) or None
    if (pairing := seen.find_game(wish.player, wish.round, game)) is None:
        raise Refusal(Kind.NOT_FOUND, "no-such-pairing", _("They have no game in that round."))
    return pairing


def _points(pairing: Pairing, wish: Correction) -> tuple[int, ...]:
    if wish.scores is not None:
        return results.points_from(pairing, results.checked_scores(pairing, wish.scores))
    if not isinstance(wish.places, list):
        return (HALF,) * len(pairing.players)
    if len(wish.places) != len(pairing.players):
        raise Refusal(Kind.INVALID, "bad-places", _("Give one place for each player."))
    return points_for(wish.places)


def _mark_absent(change: Change, pairing: Pairing, absent: list[str]) -> None:
    """Like a no-show at an online table, they forfeit, and sit out until they are back."""
    if not set(absent) <= set(pairing.players):
        raise Refusal(Kind.NOT_FOUND, "no-such-player", _("They are not at this table."))
    if pairing.state != "playing":
        raise conflict("result-counted", _("This game already has its result. Correct that."))
    for player_id in absent:
        rounds.sit_out(change, player_id)
    results.forfeit(change, pairing, absent)
