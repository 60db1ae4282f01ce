"""Which proxy a request goes through. Every client asks here, so that they all agree."""

import os
import ssl
import urllib.request
from functools import cache
from ipaddress import ip_address
from urllib.parse import urlsplit

import httpx2

from pptgraph.errors import InputError
from pptgraph.i18n import Phrase

_PROXY_SCHEMES = ("", "http", "https", "socks", "socks5", "socks5h")


def proxy_for(url: str, own_variable: str = "") -> str | None:
    """The proxy that the environment or the system gives, or that a client's `own_variable` does.

    This machine and the addresses of its network are reached directly, whatever `no_proxy` says.
    """
    address = urlsplit(url)
    if _is_at_hand(address.hostname or ""):
        return None
    proxies = {} if urllib.request.proxy_bypass(address.netloc) else urllib.request.getproxies()
    proxy = os.environ.get(own_variable) or proxies.get(address.scheme) or proxies.get("all") or proxies.get("socks")
    if not proxy:
        return None
    scheme, _, location = proxy.rpartition("://")
    if scheme not in _PROXY_SCHEMES:
        raise InputError(Phrase("A {scheme} proxy cannot be used: give an http or a socks5 one.", scheme=scheme))
    # Desktops write "socks", and with "h" the proxy looks the name up, as it may be the only one that can.
    return f"socks5h://{location}" if scheme in ("socks", "socks5") else f"{scheme or 'http'}://{location}"


def client_for(url: str, own_variable: str = "") -> httpx2.Client:
    """A client for one service. Raises InputError if its proxy is of a kind that cannot be used."""
    transport = httpx2.HTTPTransport(verify=_tls_context(), proxy=proxy_for(url, own_variable))
    return httpx2.Client(transport=transport, follow_redirects=True)


@cache
def _tls_context() -> ssl.SSLContext:
    """Making one reads every trusted certificate."""
    return httpx2.create_ssl_context()


def _is_at_hand(host: str) -> bool:
    try:
        return ip_address(host).is_private
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
