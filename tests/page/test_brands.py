"""A brand, from its form on the first screen to the downloaded deck."""

import pytest
from playwright.sync_api import expect

from tests.flow.talk import TINY_EN
from tests.looks.made import RED, logo_bytes, master_logos, theme_colour
from tests.page.steps import button, click, download, expect_text, fill, request_deck

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("page")]


def test_a_logo_that_is_given_on_the_page_colours_the_deck(site, tabs):
    page = tabs.open(site.server.url)
    click(page, "Your colour and logo")
    form = page.get_by_test_id("stPopoverBody")
    fill(page, "Colours, the main one first", "reddish")
    form.locator("input[type=file]").set_input_files({"name": "a.png", "mimeType": "image/png", "buffer": logo_bytes()})
    expect(form.get_by_text("a.png")).to_be_visible()
    click(page, "Use this brand")
    expect_text(page, "is not a colour")

    fill(page, "Colours, the main one first", "")
    click(page, "Use this brand")
    expect(button(page, "Remove this brand")).to_be_visible()
    request_deck(page, TINY_EN)
    deck = download(page)
    assert theme_colour(deck) == RED and master_logos(deck)
