"""What a game is: options, states, views, shuffles, records and the registry."""
