"""Swiss and round-robin tournaments, for any game."""
