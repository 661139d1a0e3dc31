"""A worker process's use of its standard streams."""

import os
import pickle
import subprocess
import sys
from pathlib import Path

import pytest

from tablee.tables.thinking.child import HEADER, frame


@pytest.mark.slow
def test_a_worker_leaves_its_standard_input_free():
    """On Windows, importing NumPy hangs while a thread reads a pipe there."""
    program = "from tablee.tables.thinking.child import main; main(0)"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", program], **pipes) as worker:
        worker.stdin.write(frame((os.fstat, (0,))))
        worker.stdin.flush()
        (size,) = HEADER.unpack(worker.stdout.read(HEADER.size))
        kind, found = pickle.loads(worker.stdout.read(size))
    assert kind == "answer" and os.path.samestat(found, Path(os.devnull).stat())
    assert worker.returncode == 0
