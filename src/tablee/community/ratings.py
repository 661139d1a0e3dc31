"""OpenSkill ratings, shown on the scale that chess players know."""

from collections.abc import Sequence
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


def places(scores: Sequence[int], left: Sequence[bool]) -> list[int]:
    """For each seat, how many finished ahead. Those who left come last, whatever their score."""
    marks = [(0, 0) if gone else (1, score) for score, gone in zip(scores, left, strict=True)]
    return [sum(other > mark for other in marks) for mark in marks]


def rate(skills: Sequence[Skill], places: Sequence[int]) -> list[Skill]:
    """Everyone's skill after a game. Equal places are a tie."""
    model = PlackettLuce()
    teams = [[model.rating(mu=skill.mu, sigma=skill.sigma)] for skill in skills]
    rated = model.rate(teams, ranks=[float(place) for place in places])
    return [Skill(player.mu, player.sigma) for (player,) in rated]
