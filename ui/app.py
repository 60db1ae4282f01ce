"""What the server serves: the page's script, and our own routes."""

import asyncio
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

import streamlit as st
from streamlit import config
from streamlit.web.server.server_util import get_url

from pptgraph.ui import downloads
from pptgraph.ui.editor import routes as editor_routes

_ROUTES = [
    *downloads.ROUTES,
    *editor_routes.ROUTES,
]


@asynccontextmanager
async def _opening_browser(_app: st.App) -> AsyncIterator[None]:
    if not config.get_option("server.headless"):
        address = get_url(config.get_option("browser.serverAddress"))
        asyncio.get_running_loop().run_in_executor(None, webbrowser.open, address)
    yield


app = st.App(Path(__file__).with_name("page.py"), routes=_ROUTES, lifespan=_opening_browser)
