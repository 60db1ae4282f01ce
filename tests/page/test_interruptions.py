from playwright.sync_api import expect

from tests.decks import FULL_EN, Gate, assert_whole
from tests.page.steps import click, downloaded, request
from tests.programs import wait_for
from tests.standin.server import Refusal


def test_closing_reloading_two_tabs_and_a_restart_end_in_one_deck(standin, database, site, cli):
    gate = Gate(standin, "Slide", free=3)
    page = site.start().tab()
    request(page, FULL_EN)
    expect(page.get_by_text("6 of 12 slides")).to_be_visible()
    url = page.url
    page.close()
    with_url, without = site.tab(url), site.tab()
    for _ in range(5):
        with_url.reload()
        expect(with_url.get_by_text("6 of 12 slides")).to_be_visible()
    expect(without.get_by_text("6 of 12 slides")).to_be_visible()
    assert len(standin.named("Slide")) == 9
    site.server.kill()
    site.server.wait()
    lost = {call.asked for call in gate.held}
    gate.open()
    site.start()
    for tab in (with_url, without):
        tab.reload()
        assert_whole(downloaded(tab), 12)
    assert set(standin.repeated()) <= lost and [own["version"] for own in cli("list", "--json").events] == [1]


def test_stop_and_continue_then_a_failure_and_its_retry(standin, site):
    gate = Gate(standin, "Storyline")
    page = site.start().tab()
    request(page, FULL_EN)
    wait_for(lambda: gate.held)
    click(page, "Stop")
    expect(page.get_by_text("Stopping")).to_be_visible()
    gate.open()
    expect(page.get_by_text("Stopped at SCHEMA")).to_be_visible()
    standin.intercept = lambda call: Refusal(401) if call.name == "Slide_closing" else None
    click(page, "Continue")
    expect(page.get_by_text("Check OPENAI_API_KEY")).to_be_visible()
    standin.intercept = lambda call: None
    click(page, "Retry")
    assert_whole(downloaded(page), 12)
    assert standin.repeated() == []
