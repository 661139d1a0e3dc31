"""Tournaments that are played with real cards."""
