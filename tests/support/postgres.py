"""A private PostgreSQL cluster on loopback."""

import os
import shutil
import subprocess
import tempfile
import uuid
from pathlib import Path

from tests.support.server import free_port


def postgres_folder():
    """The folder of PostgreSQL's programs, or None."""
    found = shutil.which("pg_ctl") or max(
        Path("/usr/lib/postgresql").glob("*/bin/pg_ctl"), default=None
    )
    return Path(found).resolve().parent if found else None


def _memory():
    """A folder in memory, if there is a roomy one: a cluster is thousands of small files."""
    folder = Path("/dev/shm")
    return folder if folder.is_dir() and shutil.disk_usage(folder).free > 2**30 else None


class Cluster:
    def __init__(self, durable=False):
        self.port = free_port()
        self._durable = durable
        # PostgreSQL refuses to run as root.
        self.user = "postgres" if os.geteuid() == 0 else None
        self.folder = Path(
            tempfile.mkdtemp(prefix="tablee-postgres-", dir=None if durable else _memory())
        )
        if self.user:
            shutil.chown(self.folder, self.user)

    def __enter__(self):
        self._run(
            "initdb",
            "-D",
            "data",
            "-U",
            "tablee",
            "-A",
            "trust",
            "-E",
            "UTF8",
            "--no-sync",
            "--no-locale",
        )
        self.start()
        return self

    def __exit__(self, *_error):
        if (self.folder / "data/postmaster.pid").exists():
            self.stop()
        shutil.rmtree(self.folder)

    @property
    def pid(self):
        return int((self.folder / "data/postmaster.pid").read_text().split()[0])

    def start(self):
        options = f"-p {self.port} -h 127.0.0.1 -k '' -c fsync={'on' if self._durable else 'off'}"
        self._run("pg_ctl", "start", "-w", "-D", "data", "-l", "log", "-o", options)

    def stop(self, mode="immediate"):
        self._run("pg_ctl", "stop", "-w", "-D", "data", "-m", mode)

    def new_database(self, *flags):
        """The URL of a new, empty database. The flags are those of `createdb`."""
        name = f"site_{uuid.uuid4().hex}"
        self._run("createdb", "-h", "127.0.0.1", "-p", str(self.port), "-U", "tablee", *flags, name)
        return f"postgresql://tablee@127.0.0.1:{self.port}/{name}"

    def empty(self, url):
        """Much quicker than making another database."""
        self._run("psql", "-X", "-c", "DROP SCHEMA public CASCADE; CREATE SCHEMA public", url)

    def _run(self, program, *arguments):
        done = subprocess.run(
            [postgres_folder() / program, *arguments],
            cwd=self.folder,
            user=self.user,
            capture_output=True,
            text=True,
        )
        assert done.returncode == 0, done.stdout + done.stderr
