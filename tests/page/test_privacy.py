import json
from urllib.parse import unquote

import httpx
import pytest
from playwright.sync_api import expect

from tests.decks import SHORT_EN
from tests.documents import saved
from tests.page.editing import choose_slide, stage
from tests.page.provider import provider_for, sign_in, write_secrets
from tests.page.steps import button, click, download, expect_text, request_deck, upload
from tests.programs import free_port, process, wait_for_exit
from tests.standin import chat, web
from tests.standin.server import Text
from tests.templates.made import starter

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("page")]


def put_into_replies(standin, markup):
    """Have the markup come back in every search result, title and speaker's note."""

    def intercept(call):
        if call.service == "search":
            reply = web.search(call.body, standin.url)
            results = [hit | {"title": markup, "content": markup + hit["content"]} for hit in reply["results"]]
            return reply | {"results": results}
        if call.name.startswith(("Slide", "Storyline")):
            reply = chat.answer(call.body["messages"])
            return Text(json.dumps(reply | {"title": markup, "notes": markup}))
        return None

    standin.intercept = intercept


def test_outside_text_loads_nothing_and_runs_nothing(site, tabs):
    bait = f"{site.server.url}/bait"
    markup = f"![x]({bait}) <img src={bait} onerror=window.ran=1> [y]({bait}) :red[z] </tspan><image href='{bait}'/>"
    put_into_replies(site.standin, markup)
    page = tabs.open(site.server.start_url)
    requested_urls = []
    page.on("request", lambda request: requested_urls.append(request.url))

    request_deck(page, f"{SHORT_EN}. {markup}")
    choose_slide(page, 2)
    page.get_by_role("tab", name="Sources").click()
    expect_text(page, f"[1] ![x]({bait})")
    assert "&lt;img" in unquote(stage(page).locator("img").get_attribute("src"))

    fetched_urls = [url for url in requested_urls if not url.startswith("data:")]
    assert not any("/bait" in url for url in fetched_urls)
    assert page.evaluate("window.ran") is None
    assert page.locator("a[href*=bait], img[src$=bait]").count() == 0


def test_a_deck_is_only_for_its_owner_and_only_until_they_sign_out(standin, server, tabs):
    with provider_for(server.url):
        server.start()
        first = tabs.open(server.url)
        sign_in(first, "first")
        upload(first, "template", "acme.pptx", saved(starter()))
        expect(button(first, "Remove this template")).to_be_visible()
        request_deck(first, SHORT_EN)
        assert download(first)

        stranger = tabs.open(first.url)
        expect(button(stranger, "Sign in")).to_be_visible()

        second = tabs.open(server.url)
        sign_in(second, "second")
        second.goto(first.url)
        expect_text(second, "There is no such deck.")
        expect(button(second, "Festive")).to_be_visible()

        for page in (stranger, second):
            page_text = page.inner_text("body")
            assert not any(word in page_text for word in ("Tea", "acme", "Settings"))

        deck_url = f"{server.url}/api/threads/{first.url.partition('thread=')[2]}/versions/1/deck.pptx"
        assert [status_of(deck_url, cookies_of(page)) for page in (first, second, stranger)] == [200, 400, 401]
        assert status_of(f"{server.url}/media/any.png", cookies_of(stranger)) == 401
        sign_out_beside_another_tab(first, deck_url)
        expect(button(second, "Sign out")).to_be_visible()


def cookies_of(page):
    return {cookie["name"]: cookie["value"] for cookie in page.context.cookies()}


def status_of(url, cookies):
    with httpx.Client(cookies=cookies, trust_env=False) as client:
        return client.get(url).status_code


def sign_out_beside_another_tab(page, deck_url):
    other_tab = page.context.new_page()
    other_tab.goto(page.url)
    expect(button(other_tab, "Download .pptx")).to_be_visible()
    old_cookies = cookies_of(page)

    click(page, "Sign out")
    expect(button(other_tab, "Sign in")).to_be_visible()
    expect(other_tab.locator("body")).not_to_contain_text("Tea")
    assert status_of(deck_url, old_cookies) == 401

    sign_in(other_tab, "first")
    assert [status_of(deck_url, cookies) for cookies in (cookies_of(other_tab), old_cookies)] == [200, 401]


@pytest.mark.parametrize(
    ("secrets", "reason"), [("", "only on loopback"), ('[auth]\nclient_id = "a"', "needs redirect_uri")]
)
def test_on_another_address_it_does_not_start_without_sign_in(secrets, reason):
    write_secrets(secrets)
    with process("ui", "--host", "0.0.0.0", "--port", free_port()) as serving:
        ran = wait_for_exit(serving)
    assert ran.code == 2
    assert reason in ran.err
