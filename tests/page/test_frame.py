"""What stands around the deck: messages, progress, the sidebar and the conversation."""

import re
import threading
from contextlib import closing
from datetime import datetime
from pathlib import Path
from zoneinfo import ZoneInfo

import pytest
from playwright.sync_api import expect

from pptgraph.commands import Edit
from pptgraph.editing.operations.whole_deck import SetLook
from pptgraph.nodes import render
from pptgraph.runs.owners import OPERATOR
from pptgraph.runs.service import Runs
from pptgraph.settings import load_settings
from tests.decks import SHORT_EN, Gate, assert_whole
from tests.page.accessibility import serious_violations
from tests.page.editing import expect_saved, open_editor, stage
from tests.page.steps import button, click, download, expect_text
from tests.standin.server import Refusal

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("page")]

ZONE = "Asia/Shanghai"
COMMAND_LINE_TERMS = re.compile(r"[A-Z]+_[A-Z]+|INIT|SCHEMA|FAILED|phone-deck")


def test_a_refused_key_is_explained_and_corrected_and_the_work_stays_in_sight(standin, server, tabs, cli, monkeypatch):
    """The browser is a Chinese phone, in another time zone than the server."""
    monkeypatch.delenv("OPENAI_API_KEY")
    Path(".env").write_text("OPENAI_API_KEY=sk-mistyped\n")
    standin.intercept = lambda call: Refusal(401)
    earliest = datetime.now(ZoneInfo(ZONE))
    assert (
        "Check OPENAI_API_KEY" in cli("make", SHORT_EN, "--yes", "--thread", "phone-deck", "--json").result["message"]
    )
    server.start(TZ="UTC")
    page = tabs.open(server.url, locale="zh-CN", width=390, timezone_id=ZONE)
    page.set_viewport_size({"width": 390, "height": 480})
    read_the_failure(page, earliest)

    Path(".env").write_text("OPENAI_API_KEY=sk-corrected\n")
    standin.calls.clear()
    gate = Gate(standin, "Slide", free=1)
    click(page, "重试")
    watch_from_the_end_of_the_page(page)
    assert {call.authorization for call in standin.calls if call.service == "chat"} == {"Bearer sk-corrected"}

    choose_in_the_sidebar(page, "new-deck")
    row = page.locator(".st-key-deck-phone-deck")
    expect(row).to_contain_text("进行中")
    gate.open()
    expect(row).to_contain_text("已完成")

    choose_in_the_sidebar(page, "deck-phone-deck")
    expect(button(page, "下载 PPT")).to_be_in_viewport()
    assert_whole(download(page, "下载 PPT"), 6)


def read_the_failure(page, earliest):
    expect_text(page, "模型服务拒绝了密钥")
    expect(button(page, "重试")).to_be_in_viewport()
    page.get_by_text("执行记录").click()
    hours = {f"{moment:%H}" for moment in (earliest, datetime.now(ZoneInfo(ZONE)))}
    expect(page.get_by_test_id("stExpander")).to_contain_text(re.compile(rf"({'|'.join(hours)}):\d\d:\d\d"))
    expect(page.get_by_test_id("stMain")).not_to_contain_text(COMMAND_LINE_TERMS, use_inner_text=True)


def watch_from_the_end_of_the_page(page):
    expect(page.locator(".st-key-tiles-drafts")).to_be_visible()
    page.get_by_test_id("stMain").evaluate("main => main.scrollTo(0, main.scrollHeight)")
    expect(page.locator(".st-key-bar").get_by_role("progressbar")).to_be_in_viewport()
    expect(button(page.locator(".st-key-bar"), "停止")).to_be_in_viewport()
    assert serious_violations(page, "[data-testid=stMain]") == []


def choose_in_the_sidebar(page, key):
    page.get_by_test_id("stExpandSidebarButton").click()
    choice = page.locator(f".st-key-{key} button").first
    expect(choice).to_be_in_viewport(ratio=1)
    assert serious_violations(page, "[data-testid=stSidebarUserContent]") == []
    choice.click()
    expect(choice).not_to_be_in_viewport()


def test_the_slide_takes_the_room_and_its_editor_outlasts_a_slow_direct_edit(site, tabs, cli, monkeypatch):
    cli("make", SHORT_EN, "--yes", "--thread", "edited")
    page = open_editor(tabs, site, "edited", width=1440)
    width = stage(page).bounding_box()["width"]
    assert width > 2 * page.locator(".st-key-conversation").bounding_box()["width"]
    click(page, "Hide the conversation")
    expect(page.locator(".st-key-conversation")).to_be_hidden()
    assert stage(page).bounding_box()["width"] > width

    drawn_stage = stage(page).element_handle()
    may_render = hold_rendering(monkeypatch)
    with closing(Runs(load_settings())) as runs:
        runs.submit(OPERATOR, "edited", Edit(operations=[SetLook(name="tech")]))
        try:
            expect(button(page.locator(".st-key-bar"), "Stop")).to_be_visible()
        finally:
            may_render.set()
        expect_saved(page, 2)
    assert drawn_stage.evaluate("stage => stage.isConnected")


def hold_rendering(monkeypatch):
    """Return the event that lets this process's runs lay out their decks."""
    may_render = threading.Event()
    assemble = render.assemble

    def assemble_when_allowed(*arguments, **options):
        may_render.wait()
        return assemble(*arguments, **options)

    monkeypatch.setattr(render, "assemble", assemble_when_allowed)
    return may_render
