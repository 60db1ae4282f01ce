"""Who is visiting. Streamlit signs visitors in, and keeps the provider's claims about them in a signed cookie."""

import hashlib
import json
import time
from collections.abc import Mapping
from functools import cache

import streamlit as st
from starlette.requests import HTTPConnection
from streamlit.auth_util import get_cookie_with_chunks
from streamlit.errors import StreamlitSecretNotFoundError
from streamlit.web.server.server_util import get_cookie_secret
from streamlit.web.server.starlette.starlette_app_utils import decode_signed_value
from streamlit.web.server.starlette.starlette_server_config import AUTH_COOKIE_MAX_AGE_SECONDS, USER_COOKIE_NAME

from pptgraph.errors import InputError
from pptgraph.i18n import Phrase
from pptgraph.runs.owners import Owner
from pptgraph.storage.key_value import KeyValueStore
from pptgraph.ui.shared import shared_runs

Claims = Mapping[str, object]

_SIGN_IN_SECRETS = ("redirect_uri", "cookie_secret", "client_id", "client_secret", "server_metadata_url")


@cache
def has_sign_in() -> bool:
    """Return whether visitors must sign in. Raises InputError if the secrets file is invalid or incomplete.

    It is decided once, at the start: a secrets file that changes later must not open the page to everyone.
    """
    try:
        auth = st.secrets.get("auth", {}) if st.secrets.load_if_toml_exists() else {}
    except StreamlitSecretNotFoundError:
        raise InputError(Phrase("Cannot read .streamlit/secrets.toml: it is not valid TOML.")) from None
    if not auth:
        return False
    missing = [name for name in _SIGN_IN_SECRETS if not auth.get(name)]
    if missing:
        raise InputError(
            Phrase("Sign-in needs {names} under [auth] in .streamlit/secrets.toml.", names=", ".join(missing))
        )
    return True


def owner_of(claims: Claims) -> Owner | None:
    """Return the visitor of whom these claims are made, or None for one who has yet to sign in."""
    if not has_sign_in():
        return Owner("")
    if not claims.get("is_logged_in") or not claims.get("sub"):
        return None
    # In OpenID Connect, a subject is unique only for its issuer.
    identity = f"{claims.get('iss')} {claims['sub']}"
    return Owner(hashlib.sha256(identity.encode()).hexdigest())


def claims_in_cookie(connection: HTTPConnection) -> Claims:
    """Return the claims that came with a request. They are empty if its cookie is missing, too old or not ours."""

    def read_signed(name: str) -> bytes | None:
        value = connection.cookies.get(name)
        return decode_signed_value(get_cookie_secret(), name, value) if value else None

    payload = get_cookie_with_chunks(read_signed, USER_COOKIE_NAME)
    claims: Claims = json.loads(payload) if payload else {}
    return claims


def is_in_force(claims: Claims) -> bool:
    """Return whether these claims are of a sign-in that has not been ended. A new one is recorded."""
    owner = owner_of(claims)
    if owner is None:
        return False
    sign_ins = _sign_ins_of(owner)
    # Each sign-in has a nonce of its own.
    name = hashlib.sha256(f"{claims.get('nonce')} {claims.get('iat')}".encode()).hexdigest()
    if entry := sign_ins.get(name):
        return "ended" not in entry.facts
    sign_ins.put(name, {"began": time.time()})
    return True


def sign_out(claims: Claims) -> None:
    """End every sign-in of this visitor, in any browser. Those whose cookies have expired are forgotten."""
    owner = owner_of(claims)
    if owner is None:
        return
    sign_ins = _sign_ins_of(owner)
    now = time.time()
    for name, facts in sign_ins.all().items():
        if now - facts["began"] > AUTH_COOKIE_MAX_AGE_SECONDS:
            sign_ins.remove(name)
        elif "ended" not in facts:
            sign_ins.put(name, facts | {"ended": now})


def _sign_ins_of(owner: Owner) -> KeyValueStore:
    return KeyValueStore(shared_runs().store.database, "sign-in", owner.name)
