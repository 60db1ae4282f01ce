"""Each button sends a command of its own: the model reads none of them, and a double click sends one."""

import pytest
from playwright.sync_api import expect

from tests.decks import SHORT_EN, assert_whole
from tests.page.editing import version_choice
from tests.page.steps import button, click, download, expect_text, fill, is_dark, outline_titles, request_deck

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("page")]

# A quick double click ends before the server has answered, and a slow one may end after the page has been redrawn.
GAPS_BETWEEN_CLICKS_MS = [0, 250]


def double_click(page, name, gap_ms):
    button(page, name).click()
    page.wait_for_timeout(gap_ms)
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)


def choose_look(page, label):
    click(page, "Look")
    click(page, label)


def expect_version(page, number):
    expect_text(page, f"Version {number} is ready")
    expect(button(page, "Undo")).to_be_visible()


def thread_count(cli):
    return len(cli("list", "--json").events)


@pytest.mark.parametrize("gap_ms", GAPS_BETWEEN_CLICKS_MS)
def test_a_double_click_on_make_pays_for_one_deck(site, tabs, cli, gap_ms):
    earlier_count = thread_count(cli)
    page = tabs.open(site.server.start_url)
    fill(page, "What deck do you need?", SHORT_EN)
    double_click(page, "Make the deck", gap_ms)
    expect(outline_titles(page)).to_have_count(6)
    assert thread_count(cli) == earlier_count + 1
    assert len(site.standin.named("Storyline")) == 1

    click(page, "New deck")
    request_deck(page, SHORT_EN, review=True)
    assert thread_count(cli) == earlier_count + 2
    expect(outline_titles(page)).to_have_count(6)


def test_a_double_click_undoes_once_and_no_change_by_a_button_costs_a_call(site, tabs, cli):
    cli("make", SHORT_EN, "--thread", "undone", "--no-images")
    site.standin.calls.clear()
    page = tabs.open(f"{site.server.url}/?thread=undone")
    for version, look in enumerate(["Festive", "Academic", "Dark tech"], 2):
        choose_look(page, look)
        expect_version(page, version)
    for version, gap_ms in enumerate(GAPS_BETWEEN_CLICKS_MS, 5):
        double_click(page, "Undo", gap_ms)
        expect_version(page, version)

    version_choice(page).select_option("1")
    click(page, "Restore this version")
    expect_version(page, 7)
    assert cli("status", "undone").out.splitlines()[-4:] == [
        "Version 4: the look is now tech",
        "Version 5: Back to version 3",
        "Version 6: Back to version 2",
        "Version 7: Back to version 1",
    ]
    assert site.standin.calls == []


def test_picked_answers_another_outline_and_approval_are_not_read_by_the_model(site, tabs):
    page = tabs.open(site.server.start_url)
    request_deck(page, "A deck on tea", review=True)
    page.get_by_text("6", exact=True).click()
    page.get_by_text("dark tech", exact=True).click()
    click(page, "Go on with these")
    expect(outline_titles(page)).to_have_count(6)

    click(page, "Another outline")
    expect(page.get_by_text("Here is the outline")).to_have_count(2)
    assert len(site.standin.named("Storyline")) == 2

    click(page, "Write the slides")
    deck = download(page)
    assert_whole(deck, 6)
    assert is_dark(deck)
    assert len(site.standin.named("MessageReading")) == 1


@pytest.mark.parametrize(("request_text", "waiting_button"), [("A deck on tea", "Go on with"), (SHORT_EN, "Write the")])
def test_cancel_gives_up_a_question_or_a_review(site, tabs, request_text, waiting_button):
    page = tabs.open(site.server.start_url)
    request_deck(page, request_text, review=True)
    expect(button(page, waiting_button)).to_be_visible()
    site.standin.calls.clear()
    click(page, "Cancel")
    expect(page.get_by_placeholder("Ask for a change")).to_be_visible()
    expect(button(page, waiting_button)).to_be_hidden()
    assert site.standin.calls == []
