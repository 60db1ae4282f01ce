"""A throwaway PostgreSQL server for tests and benchmarks."""

import os
import shutil
import subprocess
import tempfile
import uuid
from pathlib import Path

import psycopg

from tests.programs import free_port, require_program

_SETTINGS = (
    "listen_addresses=127.0.0.1",
    "unix_socket_directories=''",
    "fsync=off",
    "full_page_writes=off",
    # Otherwise a process is started each minute for every database that a test has left.
    "autovacuum_naptime=1h",
)


class Cluster:
    """A context manager that runs PostgreSQL on a loopback port, and deletes its data afterwards."""

    def __init__(self):
        self._program_folder = _find_program_folder()
        self._folder = Path(tempfile.mkdtemp(prefix="pptgraph-postgres-"))
        self._port = free_port()
        self._user = None
        if _is_root():
            # PostgreSQL refuses to run as root.
            self._user = "nobody"
            shutil.chown(self._folder, self._user)

    def __enter__(self):
        self._run("initdb", "--username=postgres", "--auth=trust", "--encoding=UTF8", "--no-locale", "--no-sync")
        self.control("start")
        return self

    def __exit__(self, *_exception):
        self.control("stop")
        shutil.rmtree(self._folder)

    def control(self, action):
        """Run pg_ctl's "start", "stop" or "restart", and wait until it is done."""
        server_options = " -c ".join([f"-p {self._port}", *_SETTINGS])
        self._run("pg_ctl", "--wait", "--mode=fast", "--log", self._folder / "log", "--options", server_options, action)

    def new_database(self, copy_of=None):
        """Create a database and return its URL, with a password that tests can look for in messages.

        It is empty, or else a copy of the one whose URL is given, to which nobody may be connected.
        """
        template = copy_of.rpartition("/")[2] if copy_of else "template1"
        server_url = f"postgresql://postgres:database-secret@127.0.0.1:{self._port}"
        name = f"test_{uuid.uuid4().hex}"
        with psycopg.connect(f"{server_url}/postgres", autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
        return f"{server_url}/{name}"

    def dump(self, url):
        """Return the database as plain SQL statements, without comments or the commands that only psql reads."""
        command = [self._program_folder / "pg_dump", "--inserts", "--no-owner", url]
        lines = subprocess.check_output(command, encoding="utf-8").splitlines(keepends=True)
        return "".join(line for line in lines if not line.startswith(("\\", "--")))

    def _run(self, program, *arguments):
        command = [self._program_folder / program, "--pgdata", self._folder / "data", *arguments]
        subprocess.run(command, user=self._user, cwd=self._folder, check=True, stdout=subprocess.DEVNULL)


def _find_program_folder():
    """Return the folder of PostgreSQL's programs. Debian keeps them off the PATH, in a folder for each version."""
    debian_folders = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
    search_path = os.pathsep.join(str(folder) for folder in debian_folders)
    return Path(require_program("initdb", search_path)).resolve().parent


def _is_root():
    # Windows has no geteuid.
    return hasattr(os, "geteuid") and os.geteuid() == 0
