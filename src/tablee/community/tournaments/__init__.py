"""Tournaments for any game: entries, rounds and standings. `formats/` has the ways to pair."""
