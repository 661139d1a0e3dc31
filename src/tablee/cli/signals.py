"""Defers stop signals, for a command that must clean up before it exits."""

import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import typer

SIGNALS = [
    getattr(signal, name)
    for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")
    if hasattr(signal, name)
]


class _Stopped(Exception):
    pass


@contextmanager
def stopping_at_checkpoints(outcome: str) -> Iterator[Callable[[], None]]:
    """Yield a function that raises once a signal has come. `outcome` is what is then printed.

    The handler itself raises nothing, so a second signal cannot cut the cleaning up short.
    """
    received: list[int] = []

    def checkpoint() -> None:
        if received:
            raise _Stopped

    before = {
        number: signal.signal(number, lambda number, _frame: received.append(number))
        for number in SIGNALS
        # A signal that is ignored, as under nohup, stays ignored.
        if signal.getsignal(number) != signal.SIG_IGN
    }
    try:
        yield checkpoint
    except _Stopped:
        print(f"tablee: Stopped by {signal.Signals(received[0]).name}. {outcome}", file=sys.stderr)
        raise typer.Exit(128 + received[0]) from None
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
