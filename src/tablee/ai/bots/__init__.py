"""Bots in plain Python: the levels, the search that suits any game, and other people's programs."""
