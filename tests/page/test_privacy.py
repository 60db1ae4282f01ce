import json
from urllib.parse import unquote

import pytest
from playwright.sync_api import expect

from tests.decks import SHORT_EN
from tests.documents import saved
from tests.page.editing import choose_slide, stage
from tests.page.provider import Provider, write_secrets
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


def sign_in(page, provider, user):
    provider.user = user
    click(page, "Sign in")
    expect(button(page, "Sign out")).to_be_visible()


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


def test_a_second_user_cannot_reach_the_first_ones_deck_or_template(standin, server, tabs):
    with Provider() as provider:
        write_secrets(provider.secrets_for(server.url))
        server.start()
        first = tabs.open(server.url)
        sign_in(first, provider, "first")
        upload(first, "template", "acme.pptx", saved(starter()))
        expect(button(first, "Remove this template")).to_be_visible()
        request_deck(first, SHORT_EN)
        assert download(first)

        stranger = tabs.open(first.url)
        expect(button(stranger, "Sign in")).to_be_visible()

        second = tabs.open(server.url)
        sign_in(second, provider, "second")
        second.goto(first.url)
        expect_text(second, "There is no such deck.")
        expect(button(second, "Festive")).to_be_visible()

        for page in (stranger, second):
            page_text = page.inner_text("body")
            assert not any(word in page_text for word in ("Tea", "acme", "Settings"))


@pytest.mark.parametrize(
    ("secrets", "reason"), [("", "only on loopback"), ('[auth]\nclient_id = "a"', "needs redirect_uri")]
)
def test_on_another_address_it_does_not_start_without_sign_in(secrets, reason):
    write_secrets(secrets)
    with process("ui", "--host", "0.0.0.0", "--port", free_port()) as serving:
        ran = wait_for_exit(serving)
    assert ran.code == 2
    assert reason in ran.err
