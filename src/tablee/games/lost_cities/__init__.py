"""Lost Cities, a card game for two by Reiner Knizia."""

from tablee.games.lost_cities.game import LostCities

__all__ = ["LostCities"]
