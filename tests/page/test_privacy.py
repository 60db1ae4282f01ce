import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.decks import SHORT_EN
from tests.documents import saved
from tests.page.provider import Provider
from tests.page.steps import click, downloaded, previews, request, upload
from tests.programs import finished, process, wait_for
from tests.standin import chat, web
from tests.standin.server import Text
from tests.templates.made import starter


def test_outside_text_loads_nothing_and_runs_nothing(standin, site):
    bait = f"{site.url}/bait"
    markup = f"![x]({bait}) <img src={bait} onerror=window.ran=1> [y]({bait}) :red[z] </tspan><image href='{bait}'/>"

    def intercept(call):
        if call.service == "search":
            found = web.search(call.body, standin.url)
            return found | {
                "results": [own | {"title": markup, "content": markup + own["content"]} for own in found["results"]]
            }
        if call.name.startswith(("Slide", "Storyline")):
            return Text(json.dumps(chat.answer(call.body["messages"]) | {"title": markup, "notes": markup}))
        return None

    standin.intercept = intercept
    page, asked = site.start().tab(), []
    page.on("request", lambda own: asked.append(own.url))
    request(page, f"{SHORT_EN}. {markup}")
    click(page, "Slide 2")
    page.get_by_role("tab", name="Sources").click()
    expect(page.get_by_text(f"[1] ![x]({bait})")).to_be_visible()
    wait_for(lambda: any("&lt;img" in own for own in previews(page)))
    assert not any("/bait" in own and not own.startswith("data:") for own in asked)
    assert page.evaluate("window.ran") is None and page.locator("a[href*=bait], img[src$=bait]").count() == 0


def test_a_second_user_cannot_reach_the_first_ones_deck_or_template(standin, site):
    def signed_in(user):
        provider.user, page = user, site.tab()
        click(page, "Sign in")
        expect(page.get_by_role("button", name="Sign out")).to_be_visible()
        return page

    with Provider() as provider:
        provider.write_secrets(site.url)
        site.start()
        first = signed_in("first")
        upload(first, "template", "acme.pptx", saved(starter()))
        expect(first.get_by_role("button", name="Remove this template")).to_be_visible()
        request(first, SHORT_EN)
        assert downloaded(first)
        stranger, second = site.tab(first.url), signed_in("second")
        second.goto(first.url)
        expect(second.get_by_text("There is no such deck.")).to_be_visible()
        expect(second.get_by_role("button", name="Festive")).to_be_visible()
        expect(stranger.get_by_role("button", name="Sign in")).to_be_visible()
        for page in (stranger, second):
            assert not any(own in page.inner_text("body") for own in ("Tea", "acme", "Settings"))


@pytest.mark.parametrize(
    ("secrets", "said"), [("", "only on loopback"), ('[auth]\nclient_id = "a"', "needs redirect_uri")]
)
def test_on_another_address_it_does_not_start_without_sign_in(secrets, said):
    Path(".streamlit").mkdir()
    Path(".streamlit/secrets.toml").write_text(secrets)
    with process("ui", "--host", "0.0.0.0") as server:
        ran = finished(server)
    assert ran.code == 2 and said in ran.err
