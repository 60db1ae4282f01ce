"""Finding, starting and waiting for other programs, among them pptgraph as a process of its own."""

import json
import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from functools import cache
from importlib.util import find_spec
from typing import NamedTuple

import httpx
import pytest

PPTGRAPH = [sys.executable, "-m", "pptgraph"]

_POLL_SECONDS = 0.02
# These limits only keep a broken test from hanging.
_CONDITION_TIMEOUT_SECONDS = 60
_PROCESS_TIMEOUT_SECONDS = 180


class CommandResult(NamedTuple):
    """A finished command's exit code, standard output and standard error."""

    code: int
    out: str
    err: str

    @property
    def events(self):
        """The events that a command printed as JSON, one a line."""
        return [json.loads(line) for line in self.out.splitlines()]

    @property
    def result(self):
        """The last event, which holds the run's result."""
        return self.events[-1]


def require_program(program, path=None):
    """Return the location of a program that is on the PATH, or else on the search path `path`.

    If it is not installed, the test is skipped. In CI, where every program should be there, the test fails.
    """
    location = shutil.which(program)
    if not location and path:
        location = shutil.which(program, path=path)
    if location:
        return location
    return _skip_unless_in_ci(f"{program} is not installed")


def require_extra(extra, package):
    """Skip the test if the package that one of pptgraph's extras brings is missing. In CI, the test fails."""
    if find_spec(package) is None:
        _skip_unless_in_ci(f"the {extra} extra is not installed")


def _skip_unless_in_ci(reason):
    if os.environ.get("CI"):
        pytest.fail(reason)
    pytest.skip(reason)


def free_port():
    """Return a loopback port that nothing listens on."""
    with socket.create_server(("127.0.0.1", 0)) as server:
        _host, port = server.getsockname()
    return port


def wait_for(condition, seconds=_CONDITION_TIMEOUT_SECONDS):
    """Call `condition` until it returns a true value, and return that value. Fails the test after `seconds`."""
    deadline = time.monotonic() + seconds
    while True:
        value = condition()
        if value:
            return value
        assert time.monotonic() < deadline, "the condition never came true"
        time.sleep(_POLL_SECONDS)


def is_serving(url):
    """Return whether a server answers a GET of the URL with success."""
    try:
        return _client().get(url).is_success
    except httpx.TransportError:
        return False


@cache
def _client():
    """A new client reads every trusted certificate, which takes longer than the pause between two polls."""
    return httpx.Client(trust_env=False, limits=httpx.Limits(max_keepalive_connections=0))


@contextmanager
def process(*arguments, program=PPTGRAPH, **variables):
    """Start the program with these arguments and extra environment variables, and kill it when the block ends."""
    command = [*program, *map(str, arguments)]
    environment = os.environ | {name: str(value) for name, value in variables.items()}
    with subprocess.Popen(
        command,
        env=environment,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        encoding="utf-8",
    ) as child:
        try:
            yield child
        finally:
            child.kill()


def wait_for_exit(child):
    """Wait for a process that `process` started to end, and return its exit code and output."""
    out, err = child.communicate(timeout=_PROCESS_TIMEOUT_SECONDS)
    return CommandResult(child.returncode, out, err)
