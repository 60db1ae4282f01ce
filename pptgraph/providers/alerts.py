"""The alert webhook."""

import logging
from collections.abc import Mapping

import httpx

log = logging.getLogger("pptgraph")
_TIMEOUT = 10


def post_alert(url: str, alert: Mapping[str, object]) -> None:
    """A webhook's address is often its secret, so a failure is logged without it."""
    try:
        httpx.post(url, json=alert, timeout=_TIMEOUT).raise_for_status()
    except httpx.HTTPStatusError as error:
        log.error("PPTGRAPH_ALERT_URL answered HTTP %d.", error.response.status_code)
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        log.error("PPTGRAPH_ALERT_URL could not be reached (%s).", type(error).__name__)
