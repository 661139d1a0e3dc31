"""The expert's advice with no worker process."""

import asyncio
from unittest.mock import patch

from tablee.tables.thinking import jobs
from tablee.tables.thinking.bot_service import BotService


def expert_in_process():
    async def ask(_service, _share, job, game, *arguments):
        return await asyncio.to_thread(job, jobs.recipe(game), *arguments)

    return patch.object(BotService, "ask", ask)
