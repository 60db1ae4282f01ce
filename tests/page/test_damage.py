"""The page with a thread that cannot be read."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.decks import SHORT_EN
from tests.page.steps import click, expect_text

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("page")]


def test_a_damaged_thread_stands_in_the_list_with_the_others_and_can_be_deleted(site, tabs, cli):
    cli("make", SHORT_EN, "--review", "--thread", "whole")
    cli("make", SHORT_EN, "--review", "--thread", "broken")
    with closing(sqlite3.connect(Path(site.settings["PPTGRAPH_HOME"], "pptgraph.sqlite"))) as connection, connection:
        connection.execute("UPDATE checkpoints SET checkpoint = x'ff00c1' WHERE thread_id = 'broken'")
    page = tabs.open(site.server.url)
    expect_text(page, "This deck is damaged")
    expect(page.locator(".st-key-deck-whole")).to_contain_text("waiting for you")

    page.locator(".st-key-delete-broken button").first.click()
    click(page, "Delete for good")
    expect(page.locator(".st-key-deck-broken")).to_have_count(0)
    assert "broken" not in cli("list").out
