"""A PostgreSQL server of our own, on loopback and in a temporary folder."""

import os
import shutil
import socket
import subprocess
import tempfile
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from urllib.parse import quote

USER = "gm"
# Every character that means something in an address, between two words to search output for.
PASSWORD = "tallyho@/?&%: ho-bandits"


class NoServer(Exception):
    """Why no server can be started here."""


class Server:
    def __init__(self, folder, port):
        self.folder, self.port = folder, port
        self._numbers = count(1)

    def url(self, database, user=USER, password=PASSWORD):
        return f"postgresql://{user}:{quote(password, safe='')}@127.0.0.1:{self.port}/{database}"

    def new_url(self, options=""):
        """The address of a new, empty database."""
        name = f"campaign_{next(self._numbers)}"
        self.run(f"CREATE DATABASE {name} {options}")
        return self.url(name)

    def drop_databases(self):
        """Each is 300 files, which are far quicker to remove before they reach the disk."""
        query = "SELECT datname FROM pg_database WHERE NOT datistemplate AND datname != 'postgres'"
        for (name,) in self.run(query):
            self.run(f'DROP DATABASE "{name}" WITH (FORCE)')

    def run(self, sql):
        import psycopg

        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            cursor = connection.execute(sql)
            return cursor.fetchall() if cursor.description else None

    def start(self):
        options = (
            f"-c listen_addresses=127.0.0.1 -c port={self.port} -c unix_socket_directories=''"
            " -c fsync=off -c shared_buffers=32MB"
        )
        self._program("pg_ctl", "start", "--wait", "--log=log", "-o", options)

    def crash(self):
        self._program("pg_ctl", "stop", "--wait", "--mode=immediate")

    def initialise(self):
        (self.folder / "password").write_text(PASSWORD)
        if os.geteuid() == 0:
            shutil.chown(self.folder, "postgres")
            shutil.chown(self.folder / "password", "postgres")
        self._program(
            "initdb", f"--username={USER}", "--pwfile=password", "--auth=scram-sha-256",
            "--encoding=UTF8", "--no-locale", "--no-sync",
        )  # fmt: skip

    def _program(self, name, *arguments):
        # PostgreSQL refuses to run as root.
        owner = {"user": "postgres", "extra_groups": []} if os.geteuid() == 0 else {}
        done = subprocess.run(
            [_binaries() / name, "--pgdata=data", *arguments],
            cwd=self.folder, capture_output=True, text=True, **owner,
        )  # fmt: skip
        if done.returncode:
            log = self.folder / "log"
            raise RuntimeError(f"{name}: {done.stderr}{log.read_text() if log.exists() else ''}")


@contextmanager
def own_server():
    _binaries()
    try:
        import psycopg  # noqa: F401
    except ImportError:
        raise NoServer("psycopg is not installed") from None
    # The driver reads these, and they could send it to somebody's real server.
    hidden = {key: os.environ.pop(key) for key in list(os.environ) if key.startswith("PG")}
    with tempfile.TemporaryDirectory(prefix="tracker-postgres-") as folder:
        server = Server(Path(folder), 0)
        try:
            server.initialise()
            with socket.create_server(("127.0.0.1", 0)) as free:
                server.port = free.getsockname()[1]
            server.start()
            try:
                yield server
            finally:
                server.crash()
        finally:
            os.environ.update(hidden)


def _binaries():
    found = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb")) or [shutil.which("initdb")]
    if not found[-1]:
        raise NoServer("PostgreSQL's initdb is neither under /usr/lib/postgresql nor on the PATH")
    return Path(found[-1]).resolve().parent
