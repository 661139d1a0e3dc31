"""A site of one node or several, to measure."""

import tempfile
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import NamedTuple

import psutil

from tests.support.databases.postgres import Cluster
from tests.support.servers.server import ServerProcess


class Site(NamedTuple):
    """`processes` has the nodes, then PostgreSQL if there is one."""

    ports: list[int]
    processes: list[psutil.Process]


@contextmanager
def running(postgres=False, nodes=1):
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        cluster = stack.enter_context(Cluster(durable=True)) if postgres else None
        database = cluster and cluster.new_database()
        servers = [
            stack.enter_context(ServerProcess(folder / str(number), database=database))
            for number in range(nodes)
        ]
        pids = [server.pid for server in servers] + ([cluster.pid] if cluster else [])
        yield Site([server.port for server in servers], list(map(psutil.Process, pids)))
