"""Starting the real command in a few milliseconds, by forking a process that has imported it already."""

import multiprocessing
import os
import sys
from multiprocessing.process import BaseProcess
from pathlib import Path

from pptgraph.cli import main

_CONTEXT = multiprocessing.get_context("forkserver")


def start_fork_server() -> None:
    """Call it while the working folder is the project's, where the server finds what it is to import."""
    _CONTEXT.set_forkserver_preload(["benchmarks.preloaded"])
    # A process starts only when the server is ready.
    first = _CONTEXT.Process()
    first.start()
    first.join()


def start_command(arguments: list[str], log: Path) -> BaseProcess:
    """Start `pptgraph` with this process's settings and working folder. What it prints is added to the log."""
    command = _CONTEXT.Process(target=_run, args=(arguments, dict(os.environ), log))
    command.start()
    return command


def _run(arguments: list[str], environment: dict[str, str], log: Path) -> None:
    # Otherwise each kill leaves behind a semaphore that a library has made.
    multiprocessing.set_start_method("fork", force=True)
    os.environ.clear()
    os.environ.update(environment)
    with log.open("ab") as output:
        os.dup2(output.fileno(), sys.stdout.fileno())
        os.dup2(output.fileno(), sys.stderr.fileno())
    sys.argv = ["pptgraph", *arguments]
    main.main()
