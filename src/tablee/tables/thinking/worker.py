"""The server's handle on one worker process."""

import asyncio
import os
import pickle
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any, Self, TypeVar

from tablee.tables.thinking.child import HEADER, MessageKind, frame

T = TypeVar("T")
OnMessage = Callable[[MessageKind, Any], None]

_PROGRAM = "from tablee.tables.thinking.child import main; main({niceness})"
_ONE_THREAD = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1", "MKL_NUM_THREADS": "1"}


class WorkerFailed(Exception):
    """The call raised, or the process is gone."""


class Worker:
    def __init__(self, process: asyncio.subprocess.Process, on_message: OnMessage) -> None:
        self._process = process
        self._on_message = on_message
        self._answer: asyncio.Future[Any] | None = None
        self.alive = True
        self.ended = asyncio.create_task(self._read_replies())

    @classmethod
    async def spawn(cls, niceness: int, on_message: OnMessage) -> Self:
        """`on_message` is given all that the process reports besides its answers."""
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-P", "-c", _PROGRAM.format(niceness=niceness)),
            stdin=asyncio.subprocess.PIPE,
            stdout=asyncio.subprocess.PIPE,
            env=os.environ | _ONE_THREAD,
        )
        return cls(process, on_message)

    async def call(self, function: Callable[..., T], *arguments: object, kill_after: float) -> T:
        """Run a function there, one at a time. After `kill_after` seconds, it is killed."""
        assert self._process.stdin is not None
        if not self.alive or self._process.stdin.is_closing():
            raise WorkerFailed("The worker has ended.")
        answer: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._answer = answer
        self._process.stdin.write(frame((function, arguments)))
        alarm = asyncio.get_running_loop().call_later(kill_after, self._kill)
        try:
            return await answer
        finally:
            alarm.cancel()

    async def stop(self) -> None:
        self._kill()
        await asyncio.wait([self.ended])

    def _kill(self) -> None:
        with suppress(ProcessLookupError):
            self._process.kill()

    async def _read_replies(self) -> None:
        replies = self._process.stdout
        assert replies is not None
        try:
            with suppress(asyncio.IncompleteReadError):
                while True:
                    (size,) = HEADER.unpack(await replies.readexactly(HEADER.size))
                    self._receive(*pickle.loads(await replies.readexactly(size)))
        finally:
            self.alive = False
            self._kill()
            self._receive("failure", "The worker has ended.")
            await self._process.wait()

    def _receive(self, kind: MessageKind, value: Any) -> None:
        if kind not in ("answer", "failure"):
            self._on_message(kind, value)
        elif self._answer is not None and not self._answer.done():
            if kind == "answer":
                self._answer.set_result(value)
            else:
                self._answer.set_exception(WorkerFailed(value))
