"""The slide editor in a browser: each action through to the downloaded file, and that nothing typed is lost."""

import io
import json
import os
import random
import re
import shlex
from pathlib import Path

import pytest
from PIL import Image
from playwright.sync_api import expect

from pptgraph.richtext import spans_of
from tests.decks import SHORT_EN, charts_on, notes_of, opened, pictures_on, text_of, titles
from tests.imported.made import CHART, PICTURE, TABLE, TEXT, made_deck, png, saved
from tests.page.accessibility import serious_violations
from tests.page.editing import (
    begin_typing,
    choose_slide,
    expect_saved,
    notice,
    open_editor,
    open_tab,
    panel,
    stage,
    thumbnails,
    type_on_slide,
    version_choice,
)
from tests.page.steps import button, click, download
from tests.programs import require_program
from tests.refresh.carrying import sales
from tests.refresh.test_refreshing import MEMBERS, MEMO, Q1, Q2, RANKING, STEADY, TREND, script, written
from tests.standin.server import Text

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("page")]

CHANGES = "**/api/threads/*/changes"
MARKUP = "<img src=x onerror=window.ran=1> <b>bold</b>"
PHONE_WIDTH = 390
STOCK = "Item,Crates\nBroken,some\n" + "".join(f"Item {number},{number}\n" for number in range(30))
RICH_TEXT_PIECES = [
    *(f"<{end}{name}>" for name in ("b", "i", "sup", "math") for end in ("", "/")),
    *('<a href="https://a.test/?b&c">', "</a>", "&lt;b>", "&amp;lt;/i>", "<img src=x>", "a < b", "&", "茶", " "),
]
THROUGH_A_TEXT_BOX = """async texts => {
    const script = performance.getEntriesByType("resource").find(entry => entry.name.endsWith("/richtext.js"));
    const { nodesOf, richTextOf } = await import(script.name);
    return texts.map(text => {
        const box = document.createElement("div");
        box.append(...nodesOf(text));
        return richTextOf(box);
    });
}"""


def with_an_unfounded_figure(call):
    reply = script(call)
    if reply and call.name.startswith("Slide") and "Your slide: Q2 sales" in call.asked:
        return Text(json.dumps(json.loads(reply.content) | {"title": "Q2 sales rose in 9,999 shops"}))
    return reply


@pytest.fixture
def sales_deck(site, cli):
    """A cover, a column chart, a line chart, cards that cite a memo, and a closing slide."""
    site.standin.intercept = with_an_unfounded_figure
    files = ["--from", written(sales(Q1, Q2)), "--from", written(MEMO, "memo.md")]
    files += ["--from", written(STOCK, "stock.csv")]
    cli("make", "5 slides on sales for the board, minimal style", *files, "--no-images", "--no-search", "--thread", "s")
    site.standin.calls.clear()
    return "s"


@pytest.fixture
def imported_deck(site, cli):
    Path("own.pptx").write_bytes(made_deck())
    cli("import", "own.pptx", "--thread", "own")
    return "own"


def cell(page, row, column):
    return panel(page).get_by_role("textbox", name=f"Row {row}, Column {column}", exact=True)


def give_picture(page, opener, data):
    with page.expect_file_chooser() as chooser:
        opener.click()
    chooser.value.set_files({"name": "mine.png", "mimeType": "image/png", "buffer": data})


def attach_in_menu(page, menu, name, data):
    click(page, menu)
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": data}
    page.get_by_test_id("stPopoverBody").locator("input[type=file]").set_input_files(file)


def styled_letters(rich_text):
    return [(letter, span.tags, span.link) for span in spans_of(rich_text) for letter in span.text]


def colour_of(picture):
    return Image.open(io.BytesIO(picture.image.blob)).convert("RGB").getpixel((5, 5))


def assert_accessible(page):
    assert serious_violations(page, ".deck-editor") == []


def test_each_change_to_a_slide_is_a_version_that_reaches_the_file_with_no_call(site, tabs, sales_deck):
    page = open_editor(tabs, site, sales_deck)
    open_tab(page, "Layout")
    give_picture(page, button(page, "Choose a picture"), png(colour="blue"))
    expect_saved(page, 2)

    choose_slide(page, RANKING)
    open_tab(page, "Data")
    cell(page, 2, 2).fill("250,000")
    page.keyboard.press("Enter")
    expect(cell(page, 3, 2)).to_be_focused()
    click(page, "Remove row 4")
    expect_saved(page, 4)
    click(page, "Add a row")
    expect_saved(page, 5)
    cell(page, 4, 1).evaluate(
        """cell => {
            const clipboardData = new DataTransfer();
            clipboardData.setData("text/plain", "East\\t7\\nIsles\\t8\\n");
            cell.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
        }"""
    )
    expect_saved(page, 6)
    assert_accessible(page)
    open_tab(page, "Layout")
    click(page, "bar chart")
    expect_saved(page, 7)

    choose_slide(page, MEMBERS)
    type_on_slide(page, "Text 1", MARKUP)
    begin_typing(page, "Text 2", "Plain ")
    page.keyboard.press("Control+b")
    page.keyboard.type("strong")
    page.keyboard.press("Shift+Enter")
    expect_saved(page, 10)
    begin_typing(page, "Title", "Given up")
    page.keyboard.press("Escape")
    open_tab(page, "Notes")
    panel(page).get_by_role("textbox").fill("Typed, and downloaded at once")
    cover, ranking, _, members, _ = opened(download(page)).slides

    expect_saved(page, 11)
    assert colour_of(pictures_on(cover)[0]) == pytest.approx((0, 0, 255), abs=5)
    (chart,) = charts_on(ranking)
    assert chart.chart_type.name == "BAR_CLUSTERED"
    assert dict(zip(chart.plots[0].categories, chart.series[0].values, strict=True)) == {
        "North": 250_000,
        "South": 182_900,
        "East": 7,
        "Isles": 8,
    }
    assert all(words in text_of(members) for words in (MARKUP, "Plain strong", "Your text", "We have 1,250"))
    assert members.element.xpath(".//a:r[a:t='strong']/a:rPr/@b") == ["1"]
    assert notes_of(members).startswith("Typed, and downloaded at once")
    assert page.evaluate("window.ran") is None
    assert site.standin.calls == []


def test_another_arrangement_reaches_the_file_and_slides_are_chosen_with_no_connection(site, tabs, cli):
    cli("make", SHORT_EN, "--thread", "tea", "--no-images", "--quick")
    cli("say", "tea", "merge slides 3 and 4")
    page = open_editor(tabs, site, "tea")
    before = opened(download(page)).slides[2]
    choose_slide(page, 3)
    open_tab(page, "Layout")
    click(page, "band below")
    expect_saved(page, 3)
    after = opened(download(page)).slides[2]
    assert sorted(text_of(after).split()) == sorted(text_of(before).split())
    assert [shape.left for shape in after.shapes] != [shape.left for shape in before.shapes]

    page.context.set_offline(True)
    choose_slide(page, 2)
    second_picture = thumbnails(page).nth(1).locator("img").get_attribute("src")
    expect(stage(page).locator("img")).to_have_attribute("src", second_picture)


def test_slides_are_dragged_copied_added_deleted_and_locked_by_mouse_and_by_keyboard(site, tabs, sales_deck):
    page = open_editor(tabs, site, sales_deck)
    cover, ranking, trend, members, closing = titles(download(page))
    thumbnails(page).nth(1).drag_to(thumbnails(page).nth(3))
    expect_saved(page, 2)
    assert titles(download(page)) == [cover, trend, members, ranking, closing]

    thumbnails(page).nth(3).focus()
    for version, key in enumerate(["Alt+ArrowUp", "Control+d", "Enter", "Delete", "Control+z"], 3):
        page.keyboard.press(key)
        expect_saved(page, version)
    assert titles(download(page)) == [cover, trend, ranking, ranking, "New slide", members, closing]

    choose_slide(page, 2)
    click(page, "Lock against rewriting")
    expect(thumbnails(page).nth(1)).to_have_accessible_name(re.compile("Locked"))
    open_tab(page, "Rewrite")
    expect(panel(page)).to_have_text("This slide is locked against rewriting.")
    click(page, "Insert a slide")
    click(page, "Table")
    expect_saved(page, 9)
    type_on_slide(page, "Cell 3", "First cell")
    expect_saved(page, 10)
    table = next(shape.table for shape in opened(download(page)).slides[2].shapes if shape.has_table)
    assert [cell.text for cell in table.rows[1].cells] == ["First cell", "Your text"]

    click(page, "Compare versions")
    dialog = page.get_by_role("dialog", name="Compare versions")
    expect(dialog.get_by_role("img", name="New slide")).to_have_count(2)
    dialog.get_by_label("Version on the left").select_option("8")
    expect(dialog.get_by_text("Not in this version")).to_have_count(1)
    assert_accessible(page)
    page.keyboard.press("Escape")

    button(page, "Undo").dblclick()
    expect_saved(page, 11)
    version_choice(page).select_option("1")
    expect(button(page, "Look")).to_be_hidden()
    click(page, "Restore this version")
    expect_saved(page, 12)
    restored = download(page)
    assert titles(restored) == [cover, ranking, trend, members, closing]

    changed = opened(restored)
    changed.slides[0].shapes.title.text = "From PowerPoint"
    attach_in_menu(page, "Import", "changed.pptx", saved(changed))
    click(page, "Import the deck")
    expect_saved(page, 13)
    assert titles(download(page))[0] == "From PowerPoint"
    assert site.standin.calls == []


def test_typed_text_outlasts_a_slow_save_a_lost_one_a_reload_and_another_tab(site, tabs, cli):
    cli("make", SHORT_EN, "--thread", "tea", "--no-images")
    page = open_editor(tabs, site, "tea")
    held = []
    page.route(CHANGES, lambda route: held.append(route), times=1)
    type_on_slide(page, "Title", "First")
    choose_slide(page, 2)
    type_on_slide(page, "Title", "Second")
    choose_slide(page, 3)
    begin_typing(page, "Title", "Thi")
    held[0].continue_()
    expect(page.get_by_text("Version 3 is ready")).to_be_visible()
    page.keyboard.type("rd")
    page.keyboard.press("Enter")
    expect_saved(page, 4)

    def lose_the_answer(route):
        route.fetch()
        route.abort()

    page.route(CHANGES, lose_the_answer, times=1)
    choose_slide(page, 4)
    type_on_slide(page, "Title", "Fourth")
    expect(notice(page)).to_contain_text("cannot be reached")
    click(page, "Apply again")
    expect_saved(page, 5)

    type_on_slide(page, "Title", "")
    expect(notice(page)).to_contain_text("needs a title")
    click(page, "Discard")
    choose_slide(page, 5)
    begin_typing(page, "Title", "Fifth")
    page.once("dialog", lambda dialog: dialog.accept())
    page.reload()
    expect_saved(page, 6)

    other = open_editor(tabs, site, "tea")
    begin_typing(page, "Title", "Mine")
    type_on_slide(other, "Title", "Theirs")
    expect(thumbnails(page).first).to_have_accessible_name("Slide 1: Theirs")
    page.keyboard.press("Enter")
    expect(notice(page)).to_contain_text(re.compile("another tab.*Mine"))
    assert_accessible(page)
    assert titles(download(other))[:5] == ["Theirs", "Second", "Third", "Fourth", "Fifth"]
    click(page, "Apply again")
    expect_saved(page, 8)
    assert titles(download(page))[0] == "Mine"


def test_any_rich_text_comes_back_from_a_text_box_the_same_and_bad_requests_change_nothing(site, tabs, imported_deck):
    page = open_editor(tabs, site, imported_deck)
    randomness = random.Random(18)
    texts = ["".join(randomness.choices(RICH_TEXT_PIECES, k=randomness.randrange(12))) for _ in range(2000)]
    returned = page.evaluate(THROUGH_A_TEXT_BOX, texts)
    assert list(map(styled_letters, returned)) == list(map(styled_letters, texts))

    slide_id = page.request.get(f"{site.server.url}/api/threads/own/versions/1").json()["slides"][CHART]["id"]
    good = {"key": "k", "version": 1, "slide": slide_id, "action": {"type": "delete"}}
    bad_actions = [
        {"type": "rewrite"},
        {"type": "text", "path": ["file"], "text": "x"},
        {"type": "text", "path": ["title"], "text": "x" * 6000},
        {"type": "cells", "grid": 9, "row": 1, "column": 1, "cells": [["1"]]},
        {"type": "cells", "grid": 0, "row": 900, "column": 1, "cells": [["1"]]},
        {"type": "picture", "place": 0, "name": "a.png", "data": "AAAA"},
    ]
    for fault in [{"version": 9}, {"slide": "gone"}, {"key": "é"}, *({"action": action} for action in bad_actions)]:
        assert page.request.post(f"{site.server.url}/api/threads/own/changes", data=good | fault).status == 400, fault
    assert page.request.get(f"{site.server.url}/api/threads/own/versions/latest").json()["version"] == 1


def test_figures_findings_files_and_a_refresh_lead_to_their_slides(site, tabs, cli, sales_deck):
    page = open_editor(tabs, site, sales_deck)
    expect(page.get_by_text(re.compile(r"Model calls: \d\d, tokens"))).to_be_visible()
    choose_slide(page, MEMBERS)
    stage(page).get_by_role("button", name="Title").click()
    expect(panel(page).locator("blockquote")).to_have_text(MEMO)
    expect(panel(page).locator("mark")).to_have_text("1,250")
    choose_slide(page, RANKING)
    panel(page).get_by_role("button", name="47.8%").click()
    expect(panel(page)).to_contain_text("252,300 / 528,100")
    expect(panel(page).locator("mark")).to_have_text("252,300")
    assert_accessible(page)

    open_tab(page, "Findings")
    panel(page).locator(".item", has_text="9,999").get_by_role("button").click()
    expect(stage(page)).to_have_accessible_name(f"Slide {TREND}")
    open_tab(page, "Files")
    unused_file = panel(page).locator(".item", has_text="stock.csv")
    expect(unused_file).to_contain_text(re.compile("No slide uses it.*is not a number"))
    panel(page).locator(".item", has_text="memo.md").get_by_role("button").click()
    expect(stage(page)).to_have_accessible_name(f"Slide {MEMBERS}")

    attach_in_menu(page, "Refresh", "sales.csv", sales(Q1, Q2, STEADY).encode())
    click(page, "Refresh the deck")
    expect_saved(page, 2)
    page.keyboard.press("Escape")
    open_tab(page, "Refreshed")
    expect(panel(page)).to_contain_text("$252.3K → $403.1K")

    choose_slide(page, 1)
    click(page, "Present")
    screen = page.get_by_role("dialog", name="Present")
    page.keyboard.press("ArrowRight")
    expect(screen.get_by_role("img")).to_have_accessible_name(re.compile("North leads with"))
    page.keyboard.press("n")
    expect(screen).to_contain_text("In all we sold")
    assert page.evaluate("document.fullscreenElement !== null")
    assert_accessible(page)
    screen.get_by_role("button", name="Close").click()
    expect(screen).to_be_hidden()


def test_an_imported_deck_is_edited_on_a_phone_in_chinese(site, tabs, imported_deck):
    page = open_editor(tabs, site, imported_deck, locale="zh-CN", width=PHONE_WIDTH)
    choose_slide(page, TEXT + 1)
    type_on_slide(page, "标题", "新的标题")
    choose_slide(page, TABLE + 1)
    type_on_slide(page, "单元格 1", "地区")
    choose_slide(page, CHART + 1)
    click(page, "编辑数据")
    value = panel(page).get_by_role("textbox", name="第 2 行, 第 2 列")
    value.fill("很多")
    value.blur()
    expect(notice(page)).to_contain_text("很多")
    value.fill("42")
    choose_slide(page, PICTURE + 1)
    give_picture(page, stage(page).get_by_role("button", name="选择图片"), png(colour="blue"))
    expect(version_choice(page)).to_have_value("5")
    expect(notice(page)).to_have_count(0)
    assert page.get_by_test_id("stMain").evaluate("main => main.scrollWidth <= main.clientWidth")
    assert_accessible(page)

    slides = opened(download(page, "下载 PPT")).slides
    assert slides[TEXT].shapes.title.text == "新的标题"
    assert "地区" in text_of(slides[TABLE])
    assert charts_on(slides[CHART])[0].series[0].values[0] == 42
    assert colour_of(pictures_on(slides[PICTURE])[0]) == pytest.approx((0, 0, 255), abs=5)


def test_a_failure_of_libreoffice_is_told_and_the_next_try_gives_the_pdf_and_exact_pictures(server, tabs, cli):
    office = require_program("soffice")
    Path("own.pptx").write_bytes(made_deck())
    cli("import", "own.pptx")
    is_broken = Path("broken").resolve()
    is_broken.touch()
    wrapper = Path("bin", "soffice").resolve()
    wrapper.parent.mkdir()
    wrapper.write_text(f'#!/bin/sh\n[ ! -e {shlex.quote(str(is_broken))} ] && exec {shlex.quote(office)} "$@"\n')
    wrapper.chmod(0o700)
    server.start(with_office=True, PATH=f"{wrapper.parent}{os.pathsep}{os.environ['PATH']}")

    page = tabs.open(server.url)
    click(page, "PDF")
    expect(notice(page)).to_contain_text("LibreOffice could not make the PDF")
    is_broken.unlink()
    assert download(page, "PDF").startswith(b"%PDF")
    expect(notice(page)).to_have_count(0)
    expect(stage(page).locator("img")).to_have_attribute("src", re.compile("^data:image/jpeg"))
