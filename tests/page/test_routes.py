import httpx
import pytest

from tests.decks import SHORT_EN, opened
from tests.page.steps import download

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("page")]


def test_a_deck_is_served_to_the_page_and_to_no_other_site(site, tabs, cli):
    cli("make", SHORT_EN, "--yes", "--thread", "served")
    page = tabs.open(f"{site.server.url}/?thread=served")
    assert opened(download(page)).slides

    with httpx.Client(base_url=site.server.url, trust_env=False) as client:
        path = "/api/threads/served/versions/1/deck.pptx"
        assert client.get(path).headers["cache-control"] == "no-store"
        other_sites = [{"Sec-Fetch-Site": "same-site"}, {"Origin": "http://127.0.0.1:1"}, {"Host": "other.test"}]
        assert [client.get(path, headers=headers).status_code for headers in other_sites] == [403, 403, 403]

        missing = client.get(path.replace("/1/", "/9/"), headers={"Accept-Language": "zh-CN,zh;q=0.9"})
        assert missing.status_code == 400
        assert "这份演示文稿没有第 9 版" in missing.json()["error"]
