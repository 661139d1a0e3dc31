"""Bot moves, hints and reviews, worked out in other processes so that no table waits for them."""
