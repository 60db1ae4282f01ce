"""Downloading a picture or a page from a URL that a stranger may have chosen, such as a search result."""

import ssl
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import httpx

from pptgraph.errors import InputError
from pptgraph.pictures import normalize_picture
from pptgraph.providers.addresses import is_placeholder, is_public, is_public_name, resolve_host
from pptgraph.providers.network import proxy_for

MAX_BYTES = 15_000_000
_MAX_SECONDS = 20.0
_MAX_REDIRECTS = 4
_WELL_KNOWN_HOST = "example.com"
_TOO_SLOW = "the download took too long"


class Download(NamedTuple):
    body: bytes
    media_type: str
    """Such as "text/html", as the server names it."""


@dataclass(frozen=True)
class Downloader:
    """Downloads within limits of size and time, and only from public addresses.

    The one exception is the origin (scheme, host and port) of `trusted_url`, which may be private because it is a
    service that the user configured. `resolve` and `transport` let a test stand in for the network.
    """

    trusted_url: str
    timeout: float = _MAX_SECONDS
    resolve: Callable[[str], list[str]] = resolve_host
    transport: httpx.BaseTransport | None = None

    def fetch_picture(self, url: str, min_side: int = 1) -> bytes:
        """Return the picture at the URL as a PNG or JPEG whose sides have at least `min_side` pixels.

        Raises ValueError with the reason if the download fails or brings no such picture.
        """
        return normalize_picture(self.fetch(url).body, min_side)

    def fetch(self, url: str) -> Download:
        """Return what is at the URL. Raises ValueError with the reason if the download fails."""
        download: Future[Download] = Future()

        def run_download() -> None:
            try:
                download.set_result(self._download(httpx.URL(url)))
            except (ValueError, OSError, httpx.HTTPError, httpx.InvalidURL, InputError) as error:
                download.set_exception(ValueError(str(error)))

        # No HTTP time-out covers a slow name server or headers that trickle in, so the download gets a thread that
        # can be abandoned. An executor's thread would not do, since Python waits for those when it exits.
        threading.Thread(target=run_download, daemon=True).start()
        try:
            return download.result(self.timeout)
        except TimeoutError:
            raise ValueError(_TOO_SLOW) from None

    def _download(self, url: httpx.URL) -> Download:
        """Return the body at the URL. Redirects are followed here, so that each new address is checked."""
        deadline = time.monotonic() + self.timeout
        for _ in range(_MAX_REDIRECTS + 1):
            with self._open(url) as response:
                if not response.has_redirect_location:
                    media_type, _, _parameters = response.headers.get("content-type", "").partition(";")
                    return Download(_read_body(response, deadline), media_type.strip().lower())
                url = url.join(response.headers["location"])
        raise ValueError("it redirects too often")

    @contextmanager
    def _open(self, url: httpx.URL) -> Iterator[httpx.Response]:
        """Send a request to the URL's checked address, and yield the response with its body still unread."""
        proxy = proxy_for(str(url))
        checked_url = self._checked(url, is_through_a_proxy=proxy is not None)
        # The server and its certificate know the host by name, although the request may go to an IP address.
        headers = {"Host": url.netloc.decode(), "Accept-Encoding": "identity", "User-Agent": "pptgraph"}
        extensions = {} if proxy else {"sni_hostname": url.raw_host.decode()}
        transport = self.transport or httpx.HTTPTransport(verify=_tls_context(), proxy=proxy)
        with (
            httpx.Client(transport=transport, timeout=self.timeout) as client,
            client.stream("GET", checked_url, headers=headers, extensions=extensions) as response,
        ):
            yield response

    def _checked(self, url: httpx.URL, is_through_a_proxy: bool) -> httpx.URL:
        """Return the URL with its checked IP address in place of its host, so that no second look-up leads elsewhere.

        A proxy is given the name, since this machine may not be able to look it up, or not truly.
        """
        if url.scheme not in ("http", "https") or not url.host:
            raise ValueError("it is not a web address")
        if _same_origin(url, httpx.URL(self.trusted_url)):
            return url
        host = url.raw_host.decode()
        try:
            addresses = self.resolve(host)
        except OSError:
            if not is_through_a_proxy:
                raise
            addresses = []
        if self._are_placeholders(addresses) or (is_through_a_proxy and not addresses):
            is_allowed = is_public_name(host)
        else:
            is_allowed = bool(addresses) and all(map(is_public, addresses))
        if not is_allowed:
            raise ValueError("it leads to a private address")
        return url if is_through_a_proxy else url.copy_with(host=addresses[0])

    def _are_placeholders(self, addresses: list[str]) -> bool:
        """Whether a proxy answers every look-up with an address of its own, and then connects by the name."""
        not_public = [address for address in addresses if not is_public(address)]
        if not not_public or not all(map(is_placeholder, not_public)):
            return False
        return any(map(is_placeholder, self.resolve(_WELL_KNOWN_HOST)))


@cache
def _tls_context() -> ssl.SSLContext:
    """Making one reads every trusted certificate."""
    return httpx.create_ssl_context()


def _same_origin(first: httpx.URL, second: httpx.URL) -> bool:
    return first.scheme == second.scheme and first.host == second.host and first.port == second.port


def _read_body(response: httpx.Response, deadline: float) -> bytes:
    if response.status_code != httpx.codes.OK:
        raise ValueError(f"HTTP {response.status_code}")
    body = bytearray()
    # Read raw, so that a small compressed body cannot unpack to a huge one.
    for chunk in response.iter_raw():
        body += chunk
        if len(body) > MAX_BYTES:
            raise ValueError("it is too large")
        if time.monotonic() > deadline:
            raise ValueError(_TOO_SLOW)
    return bytes(body)
