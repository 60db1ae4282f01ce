import os
import shutil
from contextlib import ExitStack, closing, suppress
from typing import NamedTuple

import pytest
from playwright.sync_api import expect, sync_playwright

from pptgraph.errors import BusyError
from pptgraph.runs.owners import OPERATOR
from pptgraph.runs.service import Runs
from pptgraph.settings import load_settings
from tests.page.site import TIMEOUT_MS, Server, Tabs
from tests.programs import require_program
from tests.standin.server import Standin

_CHROMIUM_FLAGS = [
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    # A tab lives for seconds and has no screen, so optimising its scripts and drawing its motion would be wasted.
    "--js-flags=--no-opt --no-maglev",
    "--disable-gpu-compositing",
    "--disable-software-rasterizer",
    "--disable-smooth-scrolling",
]
_SETTING_PREFIXES = ("PPTGRAPH_", "OPENAI_", "TAVILY_", "LANGSMITH_")

expect.set_options(timeout=TIMEOUT_MS)


class SharedSite(NamedTuple):
    server: Server
    standin: Standin
    settings: dict


# Not for the whole session: Playwright keeps an event loop running, which tests that use asyncio cannot have.
@pytest.fixture(scope="package")
def browser():
    # The shell is Chromium without its windows, whose toolbars are themselves web pages that each tab would load.
    program = shutil.which("chromium-headless-shell") or require_program("chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=_CHROMIUM_FLAGS)


@pytest.fixture
def tabs(browser):
    with ExitStack() as stack:
        opened_tabs = Tabs(browser, stack)
        yield opened_tabs
        assert opened_tabs.outside_requests == []


@pytest.fixture
def server():
    """A server that is not started yet, for a test that needs settings of its own or kills it."""
    with ExitStack() as stack:
        yield Server(stack)


@pytest.fixture(scope="package")
def shared_site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    with Standin() as standin, ExitStack() as stack:
        settings = standin.settings | {"PPTGRAPH_HOME": str(folder / "home")}
        shared_server = Server(stack)
        with pytest.MonkeyPatch.context() as patch:
            patch.chdir(folder)
            for name in list(os.environ):
                if name.startswith(_SETTING_PREFIXES):
                    patch.delenv(name)
            shared_server.start(**settings)
        yield SharedSite(shared_server, standin, settings)


@pytest.fixture
def site(shared_site, home, monkeypatch):
    """A running server that other tests use too, with no decks, templates or brands, and no calls to its stand-in yet.

    `cli` sees its threads. It is much quicker than a `server` of the test's own.
    """
    for name, value in shared_site.settings.items():
        monkeypatch.setenv(name, value)
    _clear_data()
    shared_site.standin.calls.clear()
    shared_site.standin.intercept = lambda call: None
    return shared_site


def _clear_data():
    """Each deck that stayed would be one more row of the sidebar, for the browser to draw at every step."""
    with closing(Runs(load_settings())) as runs:
        for thread in runs.threads(OPERATOR):
            with suppress(BusyError):  # A test that has failed may have left its run at a gate.
                runs.delete(OPERATOR, thread.id)
        runs.store.drafts("").erase("")
        for saved in (runs.store.templates(""), runs.store.brands("")):
            for name in saved.all():
                saved.remove(name)
