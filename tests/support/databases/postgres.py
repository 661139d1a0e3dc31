"""A private PostgreSQL cluster on loopback."""

import os
import shutil
import subprocess
import tempfile
import uuid
from pathlib import Path

from tests.support.servers.server import free_port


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


CARELESS = {"synchronous_commit": "off", "wal_writer_delay": "10s"}
"""A server that answers before it writes, as some hosts' do, and is in no hurry to write."""


class Cluster:
    """Keywords are the server's settings."""

    def __init__(self, durable=False, **settings):
        self.port = free_port()
        self._settings = {"fsync": "on" if durable else "off"} | settings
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
        options = f"-p {self.port} -h 127.0.0.1 -k {self.folder}"
        options += "".join(f" -c {name}={value}" for name, value in self._settings.items())
        self._run("pg_ctl", "start", "-w", "-D", "data", "-l", "log", "-o", options)

    def stop(self, mode="immediate"):
        """By default a crash: the processes quit at once, and what they had not written is lost."""
        self._run("pg_ctl", "stop", "-w", "-D", "data", "-m", mode)

    def new_database(self, *flags):
        """The URL of a new, empty database. The flags are those of `createdb`."""
        name = f"site_{uuid.uuid4().hex}"
        self._run("createdb", "-h", "127.0.0.1", "-p", str(self.port), "-U", "tablee", *flags, name)
        return f"postgresql://tablee@127.0.0.1:{self.port}/{name}"

    def load(self, url, script):
        self._run("psql", "-X", "-v", "ON_ERROR_STOP=1", url, input=script)

    def empty(self, url):
        """Much quicker than making another database."""
        self._run("psql", "-X", "-c", "DROP SCHEMA public CASCADE; CREATE SCHEMA public", url)

    def _run(self, program, *arguments, input=None):
        done = subprocess.run(
            [postgres_folder() / program, *arguments],
            cwd=self.folder,
            user=self.user,
            capture_output=True,
            input=input,
            encoding="utf-8",
        )
        assert done.returncode == 0, done.stdout + done.stderr
