"""Bot moves, hints and reviews, worked out in other processes so that no table waits for them."""

from tablee.tables.thinking.bot_service import Advice, BotService, default_workers

__all__ = ["Advice", "BotService", "default_workers"]
