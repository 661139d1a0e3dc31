"""What runs inside a worker process: one call at a time, pickled over its standard streams.

Both ends are this installation's own code, so pickle is safe here.
"""

import os
import pickle
import queue
import signal
import struct
import sys
import threading
import traceback
from collections.abc import Callable
from typing import Any, BinaryIO, Literal

MessageKind = Literal["answer", "failure", "progress", "slips", "warm"]
HEADER = struct.Struct("!I")

_sending = threading.Lock()
_replies = -1


def frame(message: object) -> bytes:
    body = pickle.dumps(message)
    return HEADER.pack(len(body)) + body


def report(kind: MessageKind, value: object) -> None:
    """Send something to the server. Any thread of a worker may."""
    data = frame((kind, value))
    with _sending:
        while data:
            data = data[os.write(_replies, data) :]


def _take_stdin() -> BinaryIO:
    """Move the pipe of calls away from descriptor 0.

    On Windows, importing NumPy looks at that descriptor, and waits for any read of it to end.
    """
    pipe = os.fdopen(os.dup(0), "rb")
    nothing = os.open(os.devnull, os.O_RDONLY)
    os.dup2(nothing, 0)
    os.close(nothing)
    return pipe


def _listen(pipe: BinaryIO, calls: "queue.SimpleQueue[bytes]") -> None:
    """Queue the calls. However the server ends, the pipe then closes, and this process exits."""
    while len(header := pipe.read(HEADER.size)) == HEADER.size:
        calls.put(pipe.read(HEADER.unpack(header)[0]))
    os._exit(0)


def _run(call: bytes) -> None:
    function: Callable[..., Any]
    try:
        function, arguments = pickle.loads(call)
        report("answer", function(*arguments))
    except BrokenPipeError:
        os._exit(0)
    except Exception:
        report("failure", traceback.format_exc())


def main(niceness: int) -> None:
    global _replies
    # A stray print must not corrupt the replies.
    _replies = os.dup(1)
    os.dup2(2, 1)
    # Ctrl-C reaches the whole process group, and it is for the server to end its workers.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(niceness)
    calls: queue.SimpleQueue[bytes] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(_take_stdin(), calls), daemon=True).start()
    while True:
        _run(calls.get())
