"""How players find a game: the lobby, quick match and challenges."""
