"""Judging moves: the evaluation, and the hints, reviews and puzzles that come from it."""
