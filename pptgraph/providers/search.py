"""The client of Tavily, which searches the web for pages and pictures."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple
from urllib.parse import urlsplit

import requests
from pydantic import BaseModel, field_validator
from requests.adapters import HTTPAdapter
from tavily import TavilyClient
from tavily import errors as tavily_errors

from pptgraph.errors import ServiceError
from pptgraph.providers.download import Downloader
from pptgraph.providers.network import proxy_for
from pptgraph.providers.paid import PaidCall, RawReply
from pptgraph.providers.refusals import without_key
from pptgraph.settings import Settings
from pptgraph.text import Line, join_nonempty, one_line

# Tavily refuses a longer query.
_MAX_QUERY_CHARACTERS = 400
# A search costs the same, however many it gives.
_RESULTS_PER_QUERY = 8
_SHORT_PAGE_CHARACTERS = 5000
_MAX_PAGE_CHARACTERS = 20_000
_PAGE_FIELDS = ("title", "url", "content")
# Each download can be slow, so only the first few picture results are tried.
_MAX_PICTURE_CANDIDATES = 4
# A picture with a shorter side, in pixels, looks blurred on a slide.
_MIN_PICTURE_SIDE = 360


class FoundPicture(NamedTuple):
    """A downloaded picture. `site` is the host of its URL, and `description` is Tavily's, which may be empty."""

    data: bytes
    description: str
    site: str
    url: str


class _ImageResult(BaseModel):
    url: Line
    description: Line | None = None


class _SearchResponse(BaseModel):
    results: list[dict[str, Any]]
    images: list[_ImageResult] = []

    @field_validator("images", mode="before")
    @classmethod
    def _accept_bare_urls(cls, images: Any) -> Any:
        """Tavily gives an image as a bare URL when it has no descriptions."""
        if not images:
            return []
        return [{"url": image} if isinstance(image, str) else image for image in images]


class _ProxyAdapter(HTTPAdapter):
    """Sends through our choice of proxy, in place of the one that `requests` would take from the environment."""

    def __init__(self, url: str) -> None:
        super().__init__()
        self._proxy = proxy_for(url, f"TAVILY_{urlsplit(url).scheme.upper()}_PROXY")

    def send(self, request: requests.PreparedRequest, *arguments: Any, **options: Any) -> requests.Response:
        options["proxies"] = {"all": self._proxy} if self._proxy else {}
        return super().send(request, *arguments, **options)


class Search:
    """The configured search service. The settings must hold a Tavily key."""

    def __init__(self, settings: Settings) -> None:
        assert settings.tavily_api_key, "with no key, Tavily's client would send keyless requests"
        self._key = settings.tavily_api_key.get_secret_value()
        session = requests.Session()
        session.mount(settings.tavily_base_url, _ProxyAdapter(settings.tavily_base_url))
        self._client = TavilyClient(self._key, api_base_url=settings.tavily_base_url, session=session)
        self._timeout = settings.timeout
        self._downloader = Downloader(trusted_url=settings.tavily_base_url)

    def find_pages(self, paid_call: PaidCall, query: str, whole_pages: int = 0) -> list[dict[str, str]]:
        """Return the "title", "url" and "content" of each page found. Raises ServiceError if the search fails.

        So many of the best also have their text, as "page", and then so has any other that is short.
        """
        response = self._search(paid_call, query, **({"include_raw_content": True} if whole_pages else {}))
        results = [result for result in response.results if result.get("url")]
        pages = [_page_from(result) for result in results]
        for rank, (page, result) in enumerate(zip(pages, results, strict=True)):
            text = str(result.get("raw_content") or "")
            if rank < whole_pages or 0 < len(text) <= _SHORT_PAGE_CHARACTERS:
                page["page"] = text[:_MAX_PAGE_CHARACTERS]
        return pages

    def find_picture(self, paid_call: PaidCall, query: str, unwanted: str = "") -> FoundPicture | None:
        """Return the first picture found that can be downloaded and is large enough, or None.

        The picture whose URL is `unwanted` is skipped. Raises ServiceError if the search fails, or if every download
        does, with the first one's reason.
        """
        response = self._search(paid_call, query, include_images=True, include_image_descriptions=True)
        candidates = [image for image in response.images if image.url != unwanted]
        reasons = []
        for image in candidates[:_MAX_PICTURE_CANDIDATES]:
            try:
                data = self._downloader.fetch_picture(image.url, _MIN_PICTURE_SIDE)
            except ValueError as error:
                reasons.append(str(error))
                continue
            site = urlsplit(image.url).hostname or ""
            return FoundPicture(data, image.description or "", site, image.url)
        if reasons:
            raise ServiceError("refused", f"none that was found could be downloaded: {reasons[0]}")
        return None

    def _search(self, paid_call: PaidCall, query: str, **options: bool) -> _SearchResponse:
        def send(_unusable_reply: object) -> RawReply:
            with _as_service_errors(self._key):
                response = self._client.search(
                    query[:_MAX_QUERY_CHARACTERS], max_results=_RESULTS_PER_QUERY, timeout=self._timeout, **options
                )
            return RawReply(json.dumps(response).encode())

        return paid_call.run("search", send, _parse_response)


def _parse_response(body: bytes) -> _SearchResponse:
    return _SearchResponse.model_validate(json.loads(body))


def _page_from(result: dict[str, Any]) -> dict[str, str]:
    return {field: str(result.get(field) or "") for field in _PAGE_FIELDS}


@contextmanager
def _as_service_errors(key: str) -> Iterator[None]:
    """Turn each way in which Tavily's client can fail inside the block into a ServiceError."""

    def with_its_words(summary: str, error: Exception) -> str:
        return join_nonempty(summary, without_key(one_line(str(error)), key), by=": ")

    try:
        yield
    except tavily_errors.InvalidAPIKeyError as error:
        raise ServiceError("key", with_its_words("TAVILY_API_KEY was refused", error)) from error
    except tavily_errors.ForbiddenError as error:
        raise ServiceError("quota", with_its_words("the plan of TAVILY_API_KEY is used up", error)) from error
    except tavily_errors.UsageLimitExceededError as error:
        raise ServiceError("limited", with_its_words("HTTP 429", error)) from error
    except tavily_errors.BadRequestError as error:
        raise ServiceError("refused", with_its_words("HTTP 400", error)) from error
    except tavily_errors.TimeoutError as error:
        raise ServiceError("timeout", "no answer within the time limit") from error
    except requests.exceptions.ProxyError as error:
        raise ServiceError("unreachable", "no connection to the proxy") from error
    except requests.ConnectionError as error:
        raise ServiceError("unreachable", "no connection") from error
    except requests.RequestException as error:
        raise ServiceError("busy", "the service gave an error") from error
