"""What the chat and image clients share: both speak OpenAI's API."""

import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from email.utils import parsedate_to_datetime

import openai
from pydantic import SecretStr

from pptgraph.errors import Cause, ServiceError

DEFAULT_URL = "https://api.openai.com/v1"
# The SDK refuses to start without a key, although a local service needs none.
NO_KEY = SecretStr("none")
_CAUSES: dict[int, Cause] = {401: "key", 402: "quota", 403: "key", 404: "model", 408: "timeout", 429: "limited"}


def retry_after(headers: Mapping[str, str]) -> float:
    """Seconds. The header holds a number or a date."""
    with suppress(ValueError):
        return float(headers.get("retry-after-ms", "")) / 1000
    with suppress(ValueError):
        return float(headers.get("retry-after", ""))
    with suppress(ValueError):
        return parsedate_to_datetime(headers.get("retry-after", "")).timestamp() - time.time()
    return 0


@contextmanager
def service_errors() -> Iterator[None]:
    try:
        yield
    except openai.APITimeoutError as error:
        raise ServiceError("timeout", "no answer within the time limit") from error
    except openai.APIConnectionError as error:
        raise ServiceError("unreachable", f"no connection: {error.__cause__ or error}") from error
    except openai.APIStatusError as error:
        status = error.status_code
        cause = (
            "quota"
            if error.code == "insufficient_quota"
            else _CAUSES.get(status, "busy" if status >= 500 else "refused")
        )
        said = error.body.get("message") if isinstance(error.body, dict) else None
        # A service that refuses a key may quote part of it, and no part may be stored.
        detail = "the key was refused" if status == 401 else said or error.message
        raise ServiceError(cause, f"HTTP {status}: {detail}", retry_after(error.response.headers)) from error
    except openai.ContentFilterFinishReasonError as error:
        raise ServiceError("refused", "the service's content filter stopped the reply") from error
    except (openai.APIError, ValueError, TypeError, AttributeError, LookupError) as error:
        # The clients fail in all these ways on a 200 that is not the API's, such as a proxy's HTML page.
        raise ServiceError("reply", f"not an answer of this API: {error}") from error
