"""The routes, sockets and pages of players, the lobby, ratings and chat."""
