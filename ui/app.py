"""What the server serves: the page's script, and our own routes."""

import asyncio
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

import streamlit as st
from starlette.middleware import Middleware
from streamlit import config
from streamlit.web.server.server_util import get_url

from pptgraph.i18n import Phrase
from pptgraph.ui import downloads
from pptgraph.ui.drafts import stored_files
from pptgraph.ui.editor import routes as editor_routes
from pptgraph.ui.gate import SignInGate
from pptgraph.ui.text import localize

_ROUTES = [
    *downloads.ROUTES,
    *stored_files.ROUTES,
    *editor_routes.ROUTES,
]


@asynccontextmanager
async def _opening_browser(_app: st.App) -> AsyncIterator[None]:
    if not config.get_option("server.headless"):
        address = get_url(config.get_option("browser.serverAddress"))
        asyncio.get_running_loop().run_in_executor(None, webbrowser.open, address)
    yield


def _show_unexpected_error(_error: Exception) -> bool:
    """Streamlit has logged the error by now, and its own notice would be in English."""
    st.error(localize(Phrase("Something went wrong on this page. Your decks are kept: reload it.")))
    return True


app = st.App(
    Path(__file__).with_name("page.py"),
    routes=_ROUTES,
    middleware=[Middleware(SignInGate)],
    lifespan=_opening_browser,
    on_script_error=_show_unexpected_error,
)
