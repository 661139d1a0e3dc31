"""OpenSkill ratings, shown on the scale that chess players know."""

from collections.abc import Sequence
from statistics import fmean
from typing import Literal, NamedTuple

from openskill.models import PlackettLuce

PROVISIONAL_GAMES = 10
FIRST_RATING = 1500
POINTS_PER_MU = 30

Tier = Literal["unrated", "provisional", "established"]


class Skill(NamedTuple):
    mu: float = 25.0
    sigma: float = 25 / 3

    @property
    def rating(self) -> int:
        return round(FIRST_RATING + POINTS_PER_MU * (self.mu - Skill().mu))


def tier_after(rated_games: int) -> Tier:
    if rated_games == 0:
        return "unrated"
    return "provisional" if rated_games < PROVISIONAL_GAMES else "established"


def shown_rating(mu: float | None, tier: Tier | None) -> tuple[int | None, bool]:
    """A stored rating, if there is one yet, and whether it is provisional."""
    if mu is None or tier == "unrated":
        return None, False
    return Skill(mu).rating, tier == "provisional"


def rate(skills: Sequence[Skill], places: Sequence[int]) -> list[Skill]:
    """Everyone's skill after a game: the mean of a duel with each of the others.

    This is Weng and Lin's Bradley–Terry update with full pairing, over the number of opponents,
    so that a game weighs as much at any table. OpenSkill's own sum makes a win among six worth
    five duels, and its Plackett–Luce update can give a tie less than the place below it.
    """
    rated = []
    for seat, (skill, place) in enumerate(zip(skills, places, strict=True)):
        # Each duel is counted twice, so that a tie is one win and one loss.
        duels = [
            _after_duel(skill, skills[other], won)
            for other, theirs in enumerate(places)
            if other != seat
            for won in (place < theirs, place <= theirs)
        ]
        rated.append(Skill(fmean(duel.mu for duel in duels), fmean(duel.sigma for duel in duels)))
    return rated


def _after_duel(skill: Skill, opponent: Skill, won: bool) -> Skill:
    model = PlackettLuce()
    teams = [[model.rating(mu=each.mu, sigma=each.sigma)] for each in (skill, opponent)]
    (player,), _opponent = model.rate(teams, ranks=[0.0, 1.0] if won else [1.0, 0.0])
    return Skill(player.mu, player.sigma)
