"""Argon2, on threads of its own so that no move waits for a sign-in."""

import asyncio
import unicodedata
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from argon2 import PasswordHasher
from argon2.exceptions import VerificationError

from tablee.core.text import _
from tablee.runtime.refusals import Kind, Refusal

T = TypeVar("T")

MIN_PASSWORD = 8
MAX_PASSWORD = 200
MAX_WAITING = 64


class Passwords:
    def __init__(self) -> None:
        # OWASP's costs: 19 MiB a hash suits a small machine better than the library's 64.
        self._hasher = PasswordHasher(time_cost=2, memory_cost=19_456, parallelism=1)
        self._threads = ThreadPoolExecutor(2, thread_name_prefix="passwords")
        self._waiting = 0

    async def hash(self, password: str) -> str:
        if not MIN_PASSWORD <= len(password) <= MAX_PASSWORD:
            text = _(
                "A password must have {least} to {most} characters.",
                least=MIN_PASSWORD,
                most=MAX_PASSWORD,
            )
            raise Refusal(Kind.INVALID, "bad-password", text)
        return await self._run(lambda: self._hasher.hash(_normal(password)))

    async def matches(self, hashed: str, password: str) -> bool:
        try:
            return await self._run(lambda: self._hasher.verify(hashed, _normal(password)))
        except VerificationError:
            return False

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)

    async def _run(self, job: Callable[[], T]) -> T:
        if self._waiting >= MAX_WAITING:
            text = _("Too many people are signing in. Try again in a moment.")
            raise Refusal(Kind.TOO_MANY, "rate-limited", text, retry_after=2)
        self._waiting += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(self._threads, job)
        finally:
            self._waiting -= 1


def _normal(password: str) -> str:
    """Keyboards differ in how they spell an accent."""
    return unicodedata.normalize("NFKC", password)
