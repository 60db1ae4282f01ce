"""A throwaway PostgreSQL cluster on loopback."""

import os
import shutil
import subprocess
import tempfile
import uuid
from pathlib import Path

import psycopg

from tests.programs import free_port, need


class Cluster:
    def __init__(self):
        debian = os.pathsep.join(map(str, sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)))
        self._programs = Path(need("initdb", debian)).resolve().parent
        self._folder, self._port = Path(tempfile.mkdtemp(prefix="pptgraph-postgres-")), free_port()
        # PostgreSQL refuses to run as root.
        self._user = "nobody" if hasattr(os, "geteuid") and os.geteuid() == 0 else None
        if self._user:
            shutil.chown(self._folder, self._user)

    def _run(self, program, *arguments):
        command = [self._programs / program, "-D", self._folder / "data", *arguments]
        subprocess.run(command, user=self._user, cwd=self._folder, check=True, stdout=subprocess.DEVNULL)

    def control(self, action):
        options = f"-p {self._port} -c listen_addresses=127.0.0.1 -c unix_socket_directories='' -c fsync=off"
        self._run("pg_ctl", "-w", "-m", "fast", "-l", self._folder / "log", "-o", options, action)

    def __enter__(self):
        self._run("initdb", "-U", "postgres", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync")
        self.control("start")
        return self

    def __exit__(self, *_):
        self.control("stop")
        shutil.rmtree(self._folder)

    def dump(self, url):
        """As plain statements, without the commands that only psql reads."""
        text = subprocess.check_output([self._programs / "pg_dump", "--inserts", "--no-owner", url], encoding="utf-8")
        return "".join(line for line in text.splitlines(keepends=True) if not line.startswith(("\\", "--")))

    def new_database(self):
        name, server = f"test_{uuid.uuid4().hex}", f"postgresql://postgres:database-secret@127.0.0.1:{self._port}"
        with psycopg.connect(f"{server}/postgres", autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return f"{server}/{name}"
