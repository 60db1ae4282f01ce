from contextlib import ExitStack

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.programs import answers, free_port, need, process, wait_for

_QUIET = ["disable-gpu", "disable-quic", "disable-background-networking", "disable-component-update", "disable-sync"]
_ONLY_LOOPBACK = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
expect.set_options(timeout=60_000)


@pytest.fixture(scope="module")
def browser():
    program = need("chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=program, args=[_ONLY_LOOPBACK, *(f"--{flag}" for flag in _QUIET)]
        )


class Site:
    """`pptgraph ui` as a process, and tabs on it. `strays` are the requests that went to another host."""

    def __init__(self, browser, stack):
        self._browser, self._stack, self.port, self.strays = browser, stack, free_port(), []
        self.url = f"http://127.0.0.1:{self.port}"

    def start(self, *arguments, office=False, **settings):
        """LibreOffice is hidden unless it is asked for, so that previews are SVG."""
        settings |= {} if office else {"PATH": ""}
        self.server = self._stack.enter_context(process("ui", "--port", self.port, *arguments, **settings))
        wait_for(lambda: answers(f"{self.url}/_stcore/health") or self.server.poll() is not None)
        assert self.server.poll() is None, self.server.stderr.read()
        return self

    def tab(self, url=None, locale="en-US", width=1280):
        context = self._browser.new_context(locale=locale, viewport={"width": width, "height": 900})
        self._stack.callback(context.close)
        context.set_default_timeout(60_000)
        context.on("request", self._see)
        page = context.new_page()
        page.goto(url or self.url)
        return page

    def _see(self, request):
        if not request.url.startswith(("http://127.0.0.1:", "data:", "blob:")):
            self.strays.append(request.url)


@pytest.fixture
def site(browser):
    with ExitStack() as stack:
        yield (opened := Site(browser, stack))
        assert opened.strays == []
