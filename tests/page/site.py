"""The page as a process of its own, and browser tabs on it."""

from tests.programs import free_port, is_serving, process, wait_for

# It only keeps a broken test from hanging.
TIMEOUT_MS = 60_000
_LOCAL_URLS = ("http://127.0.0.1:", "data:", "blob:")
# The OpenID provider's own page asks for styles from another host. The browser looks up no name, so it does without.
_PROVIDER_PAGE = "/authorize?"


class Server:
    """`pptgraph ui` on a port of its own. It can be started again after a kill, and ends with the exit stack."""

    def __init__(self, stack):
        self._stack = stack
        self._process = None
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"

    def start(self, with_office=False, **settings):
        """LibreOffice is hidden unless it is asked for, so that previews are SVG."""
        if not with_office:
            settings["PATH"] = ""
        self._process = self._stack.enter_context(process("ui", "--port", self.port, **settings))
        wait_for(lambda: is_serving(f"{self.url}/_stcore/health") or self._has_ended())
        assert not self._has_ended(), self._process.stderr.read()

    def kill(self):
        self._process.kill()
        self._process.wait()

    @property
    def start_url(self):
        """The first screen. The bare address would lead to the latest deck, if there is one."""
        return f"{self.url}/?start"

    def _has_ended(self):
        return self._process.poll() is not None


class Tabs:
    """Opens tabs that share no cookies, and records every request of theirs that goes to another host."""

    def __init__(self, browser, stack):
        self._browser = browser
        self._stack = stack
        self.outside_requests = []

    def open(self, url, locale="en-US", width=1280, **options):
        context = self._browser.new_context(locale=locale, viewport={"width": width, "height": 900}, **options)
        self._stack.callback(context.close)
        context.set_default_timeout(TIMEOUT_MS)
        context.on("request", self._record)
        page = context.new_page()
        page.goto(url)
        return page

    def _record(self, request):
        if not request.url.startswith(_LOCAL_URLS) and _PROVIDER_PAGE not in request.frame.url:
            self.outside_requests.append(request.url)
