"""Time Splicers: travel along timelines made of cards, and collapse them for Time Crystals."""

from tablee.games.time_splicers.game import TimeSplicers

__all__ = ["TimeSplicers"]
