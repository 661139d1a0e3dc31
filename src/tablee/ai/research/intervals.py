"""Means with 95% intervals, for match results."""

import math
import statistics
from collections.abc import Sequence
from dataclasses import dataclass

Z = statistics.NormalDist().inv_cdf(0.975)


@dataclass(frozen=True)
class Estimate:
    mean: float
    low: float | None
    high: float | None


def estimate_mean(samples: Sequence[float]) -> Estimate:
    """Student's interval. Equal samples say nothing of the spread, so they get none."""
    mean = statistics.fmean(samples)
    if len(set(samples)) < 2:
        return Estimate(mean, None, None)
    half = _student_t(len(samples) - 1) * statistics.stdev(samples) / math.sqrt(len(samples))
    return Estimate(mean, mean - half, mean + half)


def estimate_rate(deals: Sequence[float], games_per_deal: int) -> Estimate:
    """Wilson's interval for the win rates of duplicate deals.

    A deal's games are not independent, so the number of games is replaced by the number of
    independent ones that would give the same spread.
    """
    rate = statistics.fmean(deals)
    spread = statistics.variance(deals) if len(deals) > 1 else 0
    count = len(deals) * (rate * (1 - rate) / spread if spread else games_per_deal)
    shrink = 1 + Z**2 / count
    centre = (rate + Z**2 / (2 * count)) / shrink
    half = Z * math.sqrt(rate * (1 - rate) / count + Z**2 / (4 * count**2)) / shrink
    return Estimate(rate, max(0.0, min(rate, centre - half)), min(1.0, max(rate, centre + half)))


def _student_t(freedom: int) -> float:
    """The 97.5% quantile: exact for 1 and 2, then by the Cornish-Fisher expansion, within 1%."""
    if freedom <= 2:
        return math.tan(0.475 * math.pi) if freedom == 1 else 0.95 / math.sqrt(2 * 0.975 * 0.025)
    terms = (
        (Z**3 + Z) / 4,
        (5 * Z**5 + 16 * Z**3 + 3 * Z) / 96,
        (3 * Z**7 + 19 * Z**5 + 17 * Z**3 - 15 * Z) / 384,
    )
    return Z + math.fsum(term / freedom**power for power, term in enumerate(terms, 1))
