"""Schotten Totten, a card game for two by Reiner Knizia."""

from tablee.games.schotten_totten.game import SchottenTotten

__all__ = ["SchottenTotten"]
