"""Signing in at NanoIDP, an OpenID Connect provider that runs on loopback as a process of its own."""

import json
import sys
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import expect

from tests.page.steps import button, click
from tests.programs import free_port, is_serving, process, wait_for

_CLIENT = {"client_id": "pptgraph", "client_secret": "secret"}
_USERS = ("first", "second")
_PASSWORD = "password"


@contextmanager
def provider_for(site_url):
    """Run the provider, and write the secrets file with which that site signs people in there."""
    port = free_port()
    issuer = f"http://127.0.0.1:{port}"
    folder = Path("provider")
    folder.mkdir()
    # JSON is also YAML.
    (folder / "settings.yaml").write_text(json.dumps({"oauth": {"issuer": issuer, "clients": [_CLIENT]}}))
    (folder / "users.yaml").write_text(json.dumps({"users": {user: {"password": _PASSWORD} for user in _USERS}}))
    secrets = _CLIENT | {
        "redirect_uri": f"{site_url}/oauth2callback",
        "cookie_secret": "a-secret-that-is-only-for-this-test",
        "server_metadata_url": f"{issuer}/.well-known/openid-configuration",
    }
    write_secrets("\n".join(["[auth]", *(f'{name} = "{value}"' for name, value in secrets.items())]))

    with process("--config", folder, "--host", "127.0.0.1", "--port", port, program=[sys.executable, "-m", "nanoidp"]):
        wait_for(lambda: is_serving(secrets["server_metadata_url"]))
        yield


def write_secrets(text):
    Path(".streamlit").mkdir()
    Path(".streamlit/secrets.toml").write_text(text)


def sign_in(page, user):
    click(page, "Sign in")
    page.get_by_placeholder("Username").fill(user)
    page.get_by_placeholder("Password").fill(_PASSWORD)
    click(page, "Authorize")
    expect(button(page, "Sign out")).to_be_visible()
