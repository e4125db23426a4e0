"""Real PostgreSQL and Redis servers on loopback.

`python -m tests.support.services COMMAND` runs a command with TEST_DATABASE_URL set.
"""

import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from hashlib import sha256
from tempfile import TemporaryDirectory

import psycopg
import pytest

from tests.support.programs import SEARCH_PATH


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@contextmanager
def running_postgres():
    user = "postgres" if os.geteuid() == 0 else None  # it refuses to run as root

    def run(program, *arguments):
        command = [shutil.which(program, path=SEARCH_PATH), "-D", folder, *arguments]
        subprocess.run(command, user=user, cwd="/", check=True, stdout=subprocess.DEVNULL)

    with TemporaryDirectory() as folder:
        if user:
            shutil.chown(folder, user)
        port = free_port()
        options = f"-h 127.0.0.1 -p {port} -k {folder} -c fsync=off"
        run("initdb", "--username=compressweb", "--auth=trust", "--encoding=UTF8", "--no-sync")
        run("pg_ctl", "start", "--options", options, "--log", f"{folder}/log")
        try:
            yield f"postgres://compressweb@127.0.0.1:{port}/postgres"
        finally:
            run("pg_ctl", "stop", "--mode=immediate")


def database_for(url, key):
    """The URL of a database of `key`'s own on the same server."""
    name = "db_" + sha256(str(key).encode()).hexdigest()[:12]
    with (
        psycopg.connect(url, autocommit=True) as server,
        suppress(psycopg.errors.DuplicateDatabase),
    ):
        server.execute(f"CREATE DATABASE {name}")
    return f"{url.rpartition('/')[0]}/{name}"


@pytest.fixture(scope="session")
def postgres(program):
    program("initdb")
    if url := os.environ.get("TEST_DATABASE_URL"):
        yield url
    else:
        with running_postgres() as url:
            yield url


class Redis:
    def __init__(self, command):
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"
        self.command = [*command, "--bind", "127.0.0.1", "--port", str(self.port)]
        self.start()

    def start(self):
        self.process = subprocess.Popen(self.command, stdout=subprocess.DEVNULL)
        while self.process.poll() is None:
            with suppress(OSError), socket.create_connection(("127.0.0.1", self.port)):
                return
            time.sleep(0.02)
        raise RuntimeError("Redis did not start")

    def kill(self):
        self.process.kill()
        self.process.wait()


if __name__ == "__main__":
    with running_postgres() as url:
        sys.exit(subprocess.call(sys.argv[1:], env=os.environ | {"TEST_DATABASE_URL": url}))
