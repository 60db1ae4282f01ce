"""A stand-in and an empty database for one measurement."""

import os
import re
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, chdir, closing, contextmanager
from pathlib import Path
from unittest.mock import patch

from pptgraph.runs.service import Runs
from pptgraph.settings import load_settings
from tests.cluster import Cluster
from tests.standin.server import Standin

DATABASES = ("SQLite", "PostgreSQL")


@contextmanager
def rig(database: str = "SQLite") -> Iterator[tuple[Standin, Runs, Cluster | None]]:
    with ExitStack() as stack:
        folder, standin = stack.enter_context(tempfile.TemporaryDirectory()), stack.enter_context(Standin())
        cluster = stack.enter_context(Cluster()) if database == "PostgreSQL" else None
        settings = {name: value for name, value in os.environ.items() if not name.startswith("PPTGRAPH_")}
        settings |= standin.settings | {"PPTGRAPH_HOME": folder}
        settings["PPTGRAPH_DATABASE_URL"] = cluster.new_database() if cluster else ""
        stack.enter_context(patch.dict(os.environ, settings, clear=True))
        stack.enter_context(chdir(folder))
        yield standin, stack.enter_context(closing(Runs(load_settings(), detach=bool(cluster)))), cluster


def peak_megabytes(pid: int) -> float:
    """Of a running process, on Linux; 0 once it has ended."""
    found = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())
    return int(found[1]) / 1024 if found else 0
