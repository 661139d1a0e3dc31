"""Bots that are never late, with no workers to start."""

from unittest.mock import patch

from tablee.tables.thinking.bot_service import BotMove, BotService


def punctual(*levels):
    """In this context, the stand-in's moves are recorded as if these levels had made them."""
    real = BotService.move

    async def move(service, game, view, level, *more):
        choice = await real(service, game, view, level, *more)
        return BotMove(choice.move) if level in levels else choice

    return patch.object(BotService, "move", move)
