"""Caching a tournament's rendered results, which all its readers fetch after each game."""

import asyncio
import hashlib
import struct
import zlib
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Self, TypeVar

from fastapi import Request

from tablee.community.tournaments.snapshot import TournamentSnapshot
from tablee.web.api.shares import in_thread
from tablee.web.shell.responses import Content

T = TypeVar("T")

GZIP_HEADER = bytes.fromhex("1f8b 08 00 00000000 00 ff")
"""RFC 1952: deflate, with no name and no date."""


async def once(
    request: Request, seen: TournamentSnapshot, key: Hashable, work: Callable[[], T]
) -> T:
    """Run `work` in a thread, once for each snapshot and key, and share its result."""
    tasks = _tasks_for(seen)
    if key not in tasks:
        tasks[key] = asyncio.create_task(in_thread(request, work))
    try:
        result: T = await asyncio.shield(tasks[key])
    except Exception:
        tasks.pop(key, None)
        raise
    return result


@lru_cache(maxsize=16)
def _tasks_for(_seen: TournamentSnapshot) -> dict[Hashable, asyncio.Task[Any]]:
    return {}


@dataclass(frozen=True)
class SharedHtml:
    """HTML that is compressed once, then spliced between each reader's own few lines."""

    plain: bytes
    deflated: bytes
    digest: bytes

    @classmethod
    def of(cls, markup: str) -> Self:
        plain = markup.encode()
        return cls(plain, _deflate(plain, zlib.Z_SYNC_FLUSH), hashlib.blake2b(plain).digest())

    def between(self, before: bytes, after: bytes) -> Content:
        """Deflate's blocks can be laid end to end, so long as only the last is marked as final."""
        plain = before + self.plain + after
        blocks = _deflate(before, zlib.Z_SYNC_FLUSH), self.deflated, _deflate(after, zlib.Z_FINISH)
        gzipped = b"".join(
            [GZIP_HEADER, *blocks, struct.pack("<II", zlib.crc32(plain), len(plain))]
        )
        digest = hashlib.blake2b(before + self.digest + after, digest_size=10).hexdigest()
        return Content("text/html", plain, gzipped, f'W/"{digest}"')


def _deflate(data: bytes, flush: int) -> bytes:
    compressor = zlib.compressobj(wbits=-zlib.MAX_WBITS)
    return compressor.compress(data) + compressor.flush(flush)
