import pytest

from tests.decks import FULL_EN, SHORT_EN, Gate, assert_whole
from tests.page.steps import click, download, expect_text, request_deck
from tests.programs import wait_for
from tests.standin.server import Refusal

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("page")]


def test_closing_reloading_two_tabs_and_a_restart_end_in_one_deck(standin, database, server, tabs, cli):
    gate = Gate(standin, "Slide", free=3)
    server.start()
    page = tabs.open(server.url)
    request_deck(page, FULL_EN)
    expect_text(page, "5 of 12 slides")
    thread_url = page.url
    page.close()

    tab_on_thread = tabs.open(thread_url)
    tab_on_bare_address = tabs.open(server.url)
    for _ in range(2):
        tab_on_thread.reload()
        expect_text(tab_on_thread, "5 of 12 slides")
    expect_text(tab_on_bare_address, "5 of 12 slides")
    assert len(standin.named("Slide")) == 10

    server.kill()
    calls_in_flight = {call.asked for call in gate.held}
    gate.open()
    server.start()
    for tab in (tab_on_thread, tab_on_bare_address):
        tab.reload()
        assert_whole(download(tab), 12)
    assert set(standin.repeated()) <= calls_in_flight
    assert [thread["version"] for thread in cli("list", "--json").events] == [1]


def test_stop_and_continue_then_a_failure_and_its_retry(site, tabs):
    standin = site.standin
    gate = Gate(standin, "Storyline")
    page = tabs.open(site.server.start_url)
    request_deck(page, SHORT_EN)
    wait_for(lambda: gate.held)
    click(page.get_by_test_id("stMain"), "Stop")
    expect_text(page, "Stopping")
    gate.open()
    expect_text(page, 'Stopped at "Shaping the storyline".')

    standin.intercept = lambda call: Refusal(401) if call.name == "Slide_closing" else None
    click(page, "Continue")
    expect_text(page, "Check the key in Settings")

    standin.intercept = lambda call: None
    click(page, "Retry")
    assert_whole(download(page), 6)
    assert standin.repeated() == []
