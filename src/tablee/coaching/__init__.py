"""Learning from games: mistakes to try again, puzzles, and a player's progress."""
