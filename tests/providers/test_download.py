"""Nothing here connects anywhere: names resolve from a table, and the transport is a function."""

import threading

import httpx
import pytest

from pptgraph.providers import download
from pptgraph.providers.download import Downloader
from tests.standin.web import picture

PUBLIC = "93.184.216.34"
NAMES = {"photos.example": [PUBLIC], "inside.example": ["10.0.0.5"], "both.example": [PUBLIC, "127.0.0.1"]}
JPEG = picture("test", (400, 300))


def downloader(respond, asked, **options):
    def handle(request):
        asked.append(request)
        return respond(request)

    return Downloader(
        "http://127.0.0.1:9000",
        resolve=lambda host: NAMES.get(host, [host]),
        transport=httpx.MockTransport(handle),
        **options,
    )


def serving(*chunks):
    return lambda request: httpx.Response(200, content=iter(chunks))


def test_a_public_picture_is_fetched_from_the_address_that_was_checked():
    asked = []
    assert downloader(serving(JPEG), asked).picture("https://photos.example/a.jpg") == JPEG
    assert (asked[0].url.host, asked[0].headers["host"]) == (PUBLIC, "photos.example")


def test_the_search_services_own_origin_may_be_private():
    assert downloader(serving(JPEG), []).picture("http://127.0.0.1:9000/a.jpg") == JPEG


@pytest.mark.parametrize("redirected", [False, True])
@pytest.mark.parametrize(
    "host",
    [
        "127.0.0.1:9001",
        "10.1.2.3",
        "192.168.0.1",
        "169.254.0.7",
        "100.64.0.1",
        "0.0.0.0",
        "[::1]",
        "[::ffff:10.0.0.1]",
        "[fd00::1]",
        "[64:ff9b::a00:1]",
        "inside.example",
        "both.example",
    ],
)
def test_a_private_address_is_never_asked(host, redirected):
    asked, target = [], f"http://{host}/a.jpg"
    with pytest.raises(ValueError, match="private"):
        redirecting = downloader(lambda request: httpx.Response(302, headers={"location": target}), asked)
        redirecting.picture("https://photos.example/a.jpg" if redirected else target)
    assert [request.url.host for request in asked] == [PUBLIC] * redirected


@pytest.mark.parametrize(
    ("url", "respond", "reason"),
    [
        ("file:///a.jpg", serving(JPEG), "not a web address"),
        ("https://photos.example/", serving(b"<html>"), "not a readable picture"),
        ("https://photos.example/", serving(JPEG[:500]), "not a readable picture"),
        ("https://photos.example/", serving(*[b"x" * 1_000_000] * (download.MOST_BYTES // 1_000_000 + 1)), "too large"),
        ("https://photos.example/", lambda request: httpx.Response(302, headers={"location": "/"}), "too often"),
    ],
)
def test_what_is_no_picture_is_refused(url, respond, reason):
    with pytest.raises(ValueError, match=reason):
        downloader(respond, []).picture(url)


def test_a_download_that_hangs_is_given_up():
    given_up = threading.Event()
    with pytest.raises(ValueError, match="too long"):
        downloader(lambda request: given_up.wait() and httpx.Response(404), [], seconds=0.05).picture(
            "https://photos.example/"
        )
    given_up.set()
