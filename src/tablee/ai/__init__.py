"""Play that is independent of any one game: bots, matches, training and analysis."""
