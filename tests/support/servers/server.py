"""A real `tablee serve` process."""

import os
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path

import httpx

from tests.support.paths import ROOT


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class ServerProcess:
    """Keeps its port and its data over `kill` and `start`. Keywords are `TABLEE_*` settings."""

    def __init__(self, folder, python=sys.executable, module="tablee", **settings):
        self._command = [python, "-m", module, "serve"]
        self.folder = Path(folder).absolute()
        self.folder.mkdir(parents=True, exist_ok=True)
        self.log = self.folder / "server.log"
        self.settings = {
            "port": free_port(),
            "data": self.folder / "data",
            "bot_pause": 0,
            "bot_workers": 0,
            "rate_limits": "off",
        } | settings
        self.port = self.settings["port"]
        self.url = f"http://127.0.0.1:{self.port}"
        self.process = None

    @property
    def pid(self):
        return self.process.pid

    def __enter__(self):
        return self.start()

    def __exit__(self, *_error):
        self.kill()

    def start(self, patience=90):
        environment = {key: value for key, value in os.environ.items() if "TABLEE_" not in key}
        for name, value in self.settings.items():
            if value is not None:
                environment[f"TABLEE_{name.upper()}"] = str(value)
        with self.log.open("ab") as log:
            # From the root, so that it finds a `module` under `tests`.
            self.process = subprocess.Popen(
                self._command, cwd=ROOT, env=environment, stdout=log, stderr=log
            )
        deadline = time.monotonic() + patience
        with httpx.Client(trust_env=False, verify=False) as client:
            while self.process.poll() is None and time.monotonic() < deadline:
                try:
                    client.get(f"{self.url}/healthz")
                except httpx.TransportError:
                    time.sleep(0.05)
                else:
                    return self
        self.kill()
        raise AssertionError(f"The server did not start:\n{self.output()}")

    def kill(self):
        """`kill -9`."""
        if self.process:
            self.process.kill()
            self.process.wait()

    def stop(self):
        """SIGTERM. Returns the exit status."""
        self.process.send_signal(signal.SIGTERM)
        return self.process.wait(60)

    def output(self):
        return self.log.read_text(encoding="utf-8")


def seeded_server(folder, **settings):
    """One whose deals and bots are the same in every run."""
    return ServerProcess(folder, module="tests.support.games.seeded", **settings)
