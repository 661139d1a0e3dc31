"""Bot moves, hints and reviews, worked out in other processes so that no table waits for them."""

from tablee.tables.thinking.thinker import Advice, Thinker, default_workers

__all__ = ["Advice", "Thinker", "default_workers"]
