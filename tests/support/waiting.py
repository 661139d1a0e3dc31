"""Waiting for a condition, never for a length of time."""

import asyncio
import inspect


async def eventually(condition, seconds=60):
    """The first true value of a function, plain or async."""
    async with asyncio.timeout(seconds):
        while True:
            value = condition()
            if value := await value if inspect.isawaitable(value) else value:
                return value
            await asyncio.sleep(0.02)
