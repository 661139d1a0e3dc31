"""A bot in any language: a process that reads a JSON line for each move, and answers with one."""

import json
import multiprocessing
import os
import queue
import shlex
import shutil
import signal
import subprocess
import sys
import threading
import weakref
from contextlib import suppress
from pathlib import Path

from tablee.core.errors import TableeError, UnknownBot
from tablee.core.game import AnyGame
from tablee.core.text import Text, excerpt
from tablee.core.view import View

PREFIX = "cmd:"
MOVE_SECONDS = 10.0
START_SECONDS = 10.0
"""More for a game's first move, since the process has to start."""
LONGEST_ANSWER = 65_536


class BotFailed(TableeError):
    """It hung, died or babbled."""


def arguments_of(name: str) -> list[str]:
    """The words of `cmd:COMMAND`. No shell is involved."""
    try:
        words = shlex.split(name.removeprefix(PREFIX), posix=sys.platform != "win32")
    except ValueError as error:
        raise _unknown(name, str(error)) from None
    if words and Path(words[0]).is_file() and not shutil.which(words[0]):
        raise _unknown(name, "name its interpreter, or make it executable and give its path")
    if not words or not shutil.which(words[0]):
        raise _unknown(name, "there is no such program")
    return words


class CommandBot:
    """One process for one game. It ends when this object is dropped, or fails."""

    def __init__(self, name: str, game: AnyGame, seed: int, move_seconds: float) -> None:
        self._about = {
            "game": game.name,
            "options": game.options,
            "rules_version": game.rules_version,
            # Larger numbers would be rounded by JavaScript.
            "seed": seed % 2**53,
        }
        self._move_seconds, self._grace = move_seconds, START_SECONDS
        try:
            self._process = subprocess.Popen(
                arguments_of(name),
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                start_new_session=True,
                env={key: value for key, value in os.environ.items() if key != "TABLEE_TOKEN"},
            )
        except OSError as error:
            raise _unknown(name, str(error)) from None
        self._stop = weakref.finalize(self, _end, self._process)
        _running.add(self)

    def choose(self, view: View) -> str:
        request = json.dumps(self._about | {"view": view.to_dict()}).encode() + b"\n"
        answers: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        # On a thread, since even writing blocks if the process reads nothing.
        threading.Thread(target=_ask, args=(self._process, request, answers), daemon=True).start()
        seconds, self._grace = self._move_seconds + self._grace, 0
        try:
            line = answers.get(timeout=min(seconds, threading.TIMEOUT_MAX))
        except queue.Empty:
            raise self._failure(f"gave no answer within {seconds:g} s") from None
        if not line:
            with suppress(subprocess.TimeoutExpired):
                if (status := self._process.wait(1)) < 0:
                    raise self._failure(f"was ended by a signal ({signal.strsignal(-status)})")
                raise self._failure(f"ended with status {status}")
            raise self._failure("closed its output")
        with suppress(ValueError, TypeError, KeyError, RecursionError):
            if isinstance(move := json.loads(line)["move"], str):
                return move
        said = excerpt(line.decode(errors="replace").strip(), 80)
        raise self._failure(f'answered “{said}”, not {{"move": "…"}}')

    def _failure(self, what: str) -> BotFailed:
        self._stop()
        return BotFailed(Text("{what}", {"what": what}))


_running: "weakref.WeakSet[CommandBot]" = weakref.WeakSet()


def end_bots() -> None:
    for bot in list(_running):
        _kill(bot._process)


def end_bots_on_signals() -> None:
    """Each bot has a session of its own, so no signal that ends this process would reach it."""

    def end(number: int, _frame: object) -> None:
        end_bots()
        for worker in multiprocessing.active_children():
            worker.terminate()
        signal.signal(number, signal.SIG_DFL)
        signal.raise_signal(number)

    for name in "SIGTERM", "SIGHUP":
        if hasattr(signal, name) and signal.getsignal(getattr(signal, name)) == signal.SIG_DFL:
            signal.signal(getattr(signal, name), end)


def _ask(
    process: "subprocess.Popen[bytes]", request: bytes, answers: "queue.SimpleQueue[bytes]"
) -> None:
    assert process.stdin and process.stdout
    try:
        process.stdin.write(request)
        process.stdin.flush()
        answers.put(process.stdout.readline(LONGEST_ANSWER))
    except (OSError, ValueError):
        answers.put(b"")


def _kill(process: "subprocess.Popen[bytes]") -> None:
    """With its children: the command may be a script that starts the real bot."""
    with suppress(OSError):
        if sys.platform == "win32":
            process.kill()
        else:
            os.killpg(process.pid, signal.SIGKILL)


def _end(process: "subprocess.Popen[bytes]") -> None:
    _kill(process)
    process.wait()
    # Closing waits for a read in progress, which a child that escaped could keep up for ever.
    with suppress(RuntimeError):  # No thread starts while Python exits.
        threading.Thread(target=_close_pipes, args=(process,), daemon=True).start()


def _close_pipes(process: "subprocess.Popen[bytes]") -> None:
    for pipe in filter(None, (process.stdin, process.stdout)):
        with suppress(OSError):
            pipe.close()


def _unknown(name: str, cause: str) -> UnknownBot:
    details = {"name": excerpt(name), "cause": cause}
    return UnknownBot(Text("Cannot run the bot {name} ({cause}).", details))
