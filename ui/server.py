"""The page's process: the checks before it starts, Streamlit's options, and the worker beside it."""

import ipaddress
import os
import signal
import sys
from collections.abc import Callable
from contextlib import nullcontext, suppress
from pathlib import Path

from streamlit import config
from streamlit.web import bootstrap

from pptgraph import limits
from pptgraph.errors import InputError
from pptgraph.i18n import Phrase
from pptgraph.runs.listening import listening_socket
from pptgraph.runs.worker import working
from pptgraph.ui.shared import shared_runs, shared_settings_watch
from pptgraph.ui.sign_in import has_sign_in

_SCRIPT = Path(__file__).with_name("page.py")
_STREAMLIT_OPTIONS: dict[str, object] = {
    "server.showEmailPrompt": False,
    "server.fileWatcherType": "none",
    "server.enableAgentApi": False,
    "server.maxUploadSize": limits.FILE_MEGABYTES,
    "browser.gatherUsageStats": False,
    "client.showErrorDetails": "none",
    "client.showErrorLinks": False,
    "client.toolbarMode": "minimal",
    "global.developmentMode": False,
    "logger.hideWelcomeMessage": True,
    "runner.magicEnabled": False,
    # A full collection after each refresh would take the time that the runs need.
    "runner.postScriptGC": False,
    "theme.base": "light",
    "theme.primaryColor": "#1D5BD6",
    "theme.textColor": "#0F1D3D",
    "theme.secondaryBackgroundColor": "#F3F5FA",
    "theme.borderColor": "#DDE2EC",
    "theme.baseRadius": "0.6rem",
    "theme.baseFontSize": 15,
}


def serve(host: str, port: int, with_worker: bool, on_start: Callable[[], None] = lambda: None) -> None:
    """Serve the page until the process is told to end. `with_worker`, this process also takes on runs.

    Raises InputError if the address is taken, or if it is open to other machines while there is no sign-in.
    """
    options = _STREAMLIT_OPTIONS | {
        "server.address": host,
        "server.port": port,
        "server.headless": not _can_open_browser(),
        "browser.serverAddress": host,
    }
    bootstrap.load_config_options(options)
    if not has_sign_in():
        _require_loopback(host)
        # Otherwise a web site could point its own name at this address, and use the page.
        options["server.allowedHosts"] = [host, "localhost", "127.0.0.1"]
        config.set_option("server.allowedHosts", options["server.allowedHosts"])
    listening_socket(host, port).close()

    runs = shared_runs()
    shared_settings_watch()
    if not with_worker:
        runs.settings.require_postgres("--no-worker")
    # Once it has shut down, the server raises the signal that ended it again. The worker has yet to wind up then.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with working(runs) if with_worker else nullcontext(), suppress(KeyboardInterrupt):
        on_start()
        bootstrap.run_asgi_app(str(_SCRIPT), "pptgraph.ui.app:app", args=[], flag_options=options)


def _can_open_browser() -> bool:
    has_screen = sys.platform != "linux" or "DISPLAY" in os.environ or "WAYLAND_DISPLAY" in os.environ
    return has_screen and sys.stdout.isatty()


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _require_loopback(host: str) -> None:
    if not _is_loopback(host):
        raise InputError(
            Phrase(
                "Without sign-in the page serves only on loopback, not on {host}: "
                "add [auth] to .streamlit/secrets.toml.",
                host=host,
            )
        )
