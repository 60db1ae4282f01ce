import stat

import pytest
from playwright.sync_api import expect

from tests.decks import ANSWER_ZH, SHORT_EN, VAGUE_ZH, Gate, assert_whole, charts_in, opened, titles
from tests.documents import SALES, saved, workbook
from tests.page.editing import choose_slide, expect_saved, open_tab, version_choice
from tests.page.steps import (
    button,
    click,
    download,
    expect_text,
    fill,
    is_dark,
    request_deck,
    say,
    slide_previews,
    upload,
)
from tests.programs import wait_for
from tests.standin.server import Refusal
from tests.templates.made import starter

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("page")]

TYPED_KEY = "sk-typed-secret"
DARK_BACKGROUND = "#0C121B"
PHONE_WIDTH = 390


def test_a_new_user_goes_from_no_model_to_an_edited_download(standin, server, tabs, home):
    server.start(**dict.fromkeys(standin.settings, ""))
    lay_out_an_outline(tabs.open(server.url))

    page = tabs.open(server.url)
    connect_a_model(page, standin, home / "settings.json")
    make_a_deck_from_files(page, standin)
    change_a_slide(page)

    version_choice(page).select_option("1")
    expect(button(page, "Restore this version")).to_be_visible()
    assert "My own words" not in titles(download(page))
    assert TYPED_KEY not in page.content()


def lay_out_an_outline(page):
    page.get_by_text("From an outline").click()
    click(page, "Use an example")
    click(page, "Dark tech")
    expect(page.locator("[class*=-chosen]")).to_have_count(1)
    wait_for(lambda: len([svg for svg in slide_previews(page) if DARK_BACKGROUND in svg]) >= 4)
    deck = download(page)
    assert len(titles(deck)) == 5
    assert is_dark(deck)


def connect_a_model(page, standin, settings_file):
    expect_text(page, "Connect a model")
    page.get_by_text("Other", exact=True).click()
    expect(page.get_by_role("textbox", name="Address")).to_have_value("")
    fill(page, "Address", f"{standin.url}/v1")
    fill(page, "Key", TYPED_KEY)
    fill(page, "Model", "standin")

    standin.intercept = lambda call: Refusal(401)
    click(page, "Test and save")
    expect_text(page, "refused the key")
    assert not settings_file.exists()

    standin.intercept = lambda call: None
    click(page, "Test and save")
    expect(button(page, "Make the deck")).to_be_visible()
    assert stat.S_IMODE(settings_file.stat().st_mode) == 0o600


def make_a_deck_from_files(page, standin):
    gate = Gate(standin, "Slide", free=2)
    upload(page, "files", "sales.xlsx", workbook(SALES))
    upload(page, "template", "acme.pptx", saved(starter()))
    expect(button(page, "Remove this template")).to_be_visible()
    request_deck(page, "A deck on profit by region", review=True)
    page.get_by_text("6", exact=True).click()
    click(page, "Go on with these")
    fill(page, "Title of slide 2", "North carries the year")
    click(page, "Write the slides")
    expect_text(page, "3 of 6 slides")
    wait_for(lambda: len(slide_previews(page)) == 3)
    gate.open()


def change_a_slide(page):
    choose_slide(page, 4)
    open_tab(page, "Rewrite")
    fill(page, "Change this slide", 'set the title to "My own words"')
    click(page, "Apply")
    expect_saved(page, 2)
    expect(button(page, "Undo")).to_be_enabled()
    deck = download(page)
    assert_whole(deck, 6)
    assert titles(deck)[1] == "North carries the year"
    assert titles(deck)[3] == "My own words"
    assert charts_in(deck)
    assert opened(deck).slides[0].slide_layout.name == "L1"


def test_in_chinese_at_phone_width_from_an_error_to_a_download(site, tabs):
    page = tabs.open(site.server.start_url, locale="zh-CN", width=PHONE_WIDTH)
    click(page, "开始生成")
    expect(page.get_by_test_id("stAlert")).to_contain_text("请求是空的")

    fill(page, "你需要什么 PPT？", VAGUE_ZH)
    click(page, "开始生成")
    expect(button(page, "就按这些来")).to_be_visible()
    say(page, ANSWER_ZH)
    click(page, "开始撰写")
    assert_whole(download(page, "下载 PPT"), 10)
    assert page.get_by_test_id("stMain").evaluate("main => main.scrollWidth <= main.clientWidth")


def test_a_deck_can_be_deleted(site, tabs, cli):
    cli("make", SHORT_EN)
    page = tabs.open(site.server.url)
    page.locator("[class*=st-key-delete-] button").first.click()
    click(page, "Delete for good")
    expect(button(page, "Make the deck")).to_be_visible()
    assert "no threads" in cli("list").out
