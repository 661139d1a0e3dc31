"""A private PgBouncer on loopback, in front of a private cluster."""

import socket
import subprocess
import time
from contextlib import contextmanager

from tests.support.servers.programs import need_program
from tests.support.servers.server import free_port

MODES = ("session", "transaction", "statement")


@contextmanager
def pgbouncer(cluster, url, *, round_robin=False, size=20):
    """Give a URL of the database for each mode of pooling."""
    program, port = need_program("pgbouncer", "/usr/sbin"), free_port()
    target = f"host=127.0.0.1 port={cluster.port} user=tablee dbname={url.rpartition('/')[2]}"
    settings = cluster.folder / f"pgbouncer-{port}.ini"
    settings.write_text(
        "[databases]\n"
        + "".join(f"{mode} = {target} pool_mode={mode}\n" for mode in MODES)
        + f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
        + f"auth_type = any\nserver_round_robin = {int(round_robin)}\ndefault_pool_size = {size}\n"
    )
    settings.chmod(0o644)
    with subprocess.Popen([program, "--quiet", settings], user=cluster.user) as process:
        try:
            while not _listening(port):
                assert process.poll() is None, "PgBouncer did not start."
                time.sleep(0.01)
            yield {mode: f"postgresql://tablee@127.0.0.1:{port}/{mode}" for mode in MODES}
        finally:
            process.kill()


def _listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
