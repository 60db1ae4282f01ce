"""The page's process: Streamlit, and the run service that outlives each run of the page's script."""

import ipaddress
import os
import socket
import sys
from contextlib import nullcontext
from functools import cache
from pathlib import Path

import streamlit as st
from streamlit import config
from streamlit.errors import StreamlitSecretNotFoundError
from streamlit.web import bootstrap

from pptgraph import limits
from pptgraph.errors import InputError
from pptgraph.runs.previews import Previews
from pptgraph.runs.service import Runs
from pptgraph.runs.worker import working
from pptgraph.settings import load_settings

_SIGN_IN = ("redirect_uri", "cookie_secret", "client_id", "client_secret", "server_metadata_url")
_THEME = {
    "base": "light",
    "primaryColor": "#1D5BD6",
    "textColor": "#0F1D3D",
    "secondaryBackgroundColor": "#F3F5FA",
    "borderColor": "#DDE2EC",
    "baseRadius": "0.6rem",
    "baseFontSize": 15,
}


@cache
def shared_runs() -> Runs:
    settings = load_settings()
    return Runs(settings, detach=bool(settings.database_url))


@cache
def shared_previews() -> Previews:
    return Previews(shared_runs().services)


@cache
def has_sign_in() -> bool:
    """Decided once, at the start: a secrets file that changes later must not open the page to everyone."""
    try:
        auth = st.secrets.get("auth", {}) if st.secrets.load_if_toml_exists() else {}
    except StreamlitSecretNotFoundError:
        raise InputError("Cannot read .streamlit/secrets.toml: it is not valid TOML.") from None
    if auth and (missing := [name for name in _SIGN_IN if not auth.get(name)]):
        raise InputError(f"Sign-in needs {', '.join(missing)} under [auth] in .streamlit/secrets.toml.")
    return bool(auth)


def _check_address(host: str, port: int) -> None:
    try:
        is_loopback = host == "localhost" or ipaddress.ip_address(host).is_loopback
    except ValueError:
        is_loopback = False
    if not has_sign_in() and not is_loopback:
        raise InputError(
            f"Without sign-in the page serves only on loopback, not on {host}: add [auth] to .streamlit/secrets.toml."
        )
    try:
        socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET).close()
    except OSError as error:
        raise InputError(
            f"Cannot serve on {host}, port {port} ({os.strerror(error.errno or 0)}): choose another with --port."
        ) from None


def serve(host: str, port: int, with_worker: bool) -> None:
    has_screen = sys.platform != "linux" or "DISPLAY" in os.environ or "WAYLAND_DISPLAY" in os.environ
    options: dict[str, object] = {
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
        # A full collection after each refresh would take the time that the runs need.
        "runner.postScriptGC": False,
        "client.showErrorLinks": False,
        "server.enableAgentApi": False,
        "server.maxUploadSize": limits.FILE_MEGABYTES,
        **{f"theme.{name}": value for name, value in _THEME.items()},
    }
    bootstrap.load_config_options(options)
    _check_address(host, port)
    if not has_sign_in():
        # Otherwise a web site could point its own name at this address, and use the page.
        options["server.allowedHosts"] = [host, "localhost", "127.0.0.1"]
        config.set_option("server.allowedHosts", options["server.allowedHosts"])
    runs = shared_runs()
    if not with_worker:
        runs.settings.require_postgres("--no-worker")
    with working(runs) if with_worker else nullcontext():
        bootstrap.run(str(Path(__file__).with_name("page.py")), False, [], options)
