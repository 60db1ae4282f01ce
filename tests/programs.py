"""Outside programs, and pptgraph as a process of its own."""

import json
import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from typing import NamedTuple

import httpx
import pytest

PPTGRAPH = [sys.executable, "-m", "pptgraph"]


def need(program, path=None):
    found = shutil.which(program) or (path and shutil.which(program, path=path))
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{program} is not installed")
    return found


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


def wait_for(condition, seconds=60):
    """The limit only keeps a broken test from hanging."""
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, "the condition never came true"
        time.sleep(0.02)
    return found


def answers(url):
    try:
        return httpx.get(url, trust_env=False).is_success
    except httpx.TransportError:
        return False


class Ran(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def events(self):
        return [json.loads(line) for line in self.out.splitlines()]

    @property
    def result(self):
        return self.events[-1]


@contextmanager
def process(*arguments, program=PPTGRAPH, **settings):
    started = subprocess.Popen(
        [*program, *map(str, arguments)],
        env=os.environ | {name: str(value) for name, value in settings.items()},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        encoding="utf-8",
    )
    with started:
        try:
            yield started
        finally:
            started.kill()


def finished(started):
    out, err = started.communicate(timeout=180)
    return Ran(started.returncode, out, err)
