"""The page's process: Streamlit, and the run service that outlives each run of the page's script."""

import ipaddress
import os
import socket
import sys
from contextlib import nullcontext
from functools import cache
from pathlib import Path

from streamlit.web import bootstrap

from pptgraph.errors import InputError
from pptgraph.runs.service import Runs
from pptgraph.runs.worker import working
from pptgraph.settings import load_settings


@cache
def shared_runs() -> Runs:
    settings = load_settings()
    return Runs(settings, detach=bool(settings.database_url))


def _check_address(host: str, port: int) -> None:
    try:
        address = ipaddress.ip_address("127.0.0.1" if host == "localhost" else host)
    except ValueError:
        address = None
    if not address or not address.is_loopback:
        raise InputError(f"The page has no sign-in, so it serves only on loopback, not on {host}.")
    try:
        socket.create_server(
            (str(address), port), family=socket.AF_INET6 if address.version == 6 else socket.AF_INET
        ).close()
    except OSError as error:
        raise InputError(
            f"Cannot serve on port {port} ({os.strerror(error.errno or 0)}): choose another with --port."
        ) from None


def serve(host: str, port: int, with_worker: bool) -> None:
    _check_address(host, port)
    runs = shared_runs()
    if not with_worker:
        runs.settings.require_postgres("--no-worker")
    has_screen = sys.platform != "linux" or "DISPLAY" in os.environ or "WAYLAND_DISPLAY" in os.environ
    options = {
        "server.address": host,
        "server.port": port,
        "server.headless": not (has_screen and sys.stdout.isatty()),
        "server.showEmailPrompt": False,
        "server.fileWatcherType": "none",
        "browser.serverAddress": host,
        "browser.gatherUsageStats": False,
        "client.showErrorDetails": "none",
        "client.toolbarMode": "minimal",
        "global.developmentMode": False,
        "runner.magicEnabled": False,
        "theme.primaryColor": "#1D5BD6",
    }
    bootstrap.load_config_options(options)
    with working(runs) if with_worker and runs.settings.has_model else nullcontext():
        bootstrap.run(str(Path(__file__).with_name("page.py")), False, [], options)
