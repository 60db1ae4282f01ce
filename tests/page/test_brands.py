"""A look's template, colour and logo, from their controls to the downloaded deck."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.decks import opened
from tests.documents import saved
from tests.flow.talk import TINY_EN
from tests.looks.made import RED, logo_bytes, master_logos, theme_colour
from tests.page.accessibility import serious_violations
from tests.page.editing import version_choice
from tests.page.steps import button, click, download, expect_text, fill, is_dark, request_deck, say, upload
from tests.templates.made import starter

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("page")]

COLOURS = "Colours, the main one first"


def give_in_menu(page, key, name, data):
    page.locator(f".st-key-{key} input[type=file]").set_input_files({"name": name, "mimeType": "a/b", "buffer": data})


def open_look_of(page, version):
    expect(version_choice(page)).to_have_value(str(version))
    click(page, "Look")


def test_a_look_is_given_on_the_first_screen_and_changed_on_the_deck(site, tabs):
    page = tabs.open(site.server.start_url)
    fill(page, COLOURS, "reddish")
    expect_text(page, "is not a colour")
    fill(page, COLOURS, "")
    upload(page, "logo", "a.png", logo_bytes())
    click(page, "Save as a brand")
    click(page, "Use this brand")
    expect(button(page, "Remove this brand")).to_be_visible()
    request_deck(page, TINY_EN)
    deck = download(page)
    assert theme_colour(deck) == RED and master_logos(deck)
    site.standin.calls.clear()

    open_look_of(page, 1)
    fill(page, COLOURS, "#006644")
    open_look_of(page, 2)
    expect_text(page, "#006644 · a.png")
    assert serious_violations(page, "[data-testid=stPopoverBody]") == []
    give_in_menu(page, "deck-logo", "b.png", logo_bytes())
    open_look_of(page, 3)
    expect_text(page, "#006644 · b.png")
    assert theme_colour(download(page)) == "#006644"

    click(page, "Look")
    give_in_menu(page, "deck-template", "acme.pptx", saved(starter()))
    open_look_of(page, 4)
    expect(page.get_by_test_id("stPopoverBody").locator("[class*=-chosen]")).to_have_text("acme")
    assert opened(download(page)).slides[0].slide_layout.name == "L1"
    assert site.standin.calls == []


def test_the_model_reads_what_a_presentation_in_a_message_is_for(site, tabs, cli):
    earlier_deck = cli("make", TINY_EN, "--thread", "dark", "--theme", "tech", "--quick", "--json").events[-1]["path"]
    cli("make", TINY_EN, "--thread", "tea", "--quick")
    page = tabs.open(f"{site.server.url}/?thread=tea")
    upload(page, "message", "earlier.pptx", Path(earlier_deck).read_bytes())
    say(page, "give it the look of this deck")
    expect(version_choice(page)).to_have_value("2")
    assert is_dark(download(page))
