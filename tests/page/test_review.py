"""The outline's editor, from dragging its rows to the downloaded deck."""

import pytest
from playwright.sync_api import expect

from pptgraph.deck.model import deck_from_json
from tests.decks import SHORT_EN, titles
from tests.page.accessibility import serious_violations
from tests.page.steps import button, click, download, expect_text, fill, message_box, outline_titles, say, upload
from tests.standin.server import Refusal

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("page")]

CHAPTERS_EN = "14 slides on tea for nurses, minimal style"


def review_url(site, cli, request, *options):
    cli("make", request, "--review", "--thread", "tea", "--no-images", "--quick", *options)
    return f"{site.server.url}/?thread=tea"


def title(page, number):
    return page.get_by_role("textbox", name=f"Title of slide {number}", exact=True)


def handle(page, number):
    return page.get_by_role("button", name=f"Move slide {number}", exact=True)


def shown_titles(page):
    return outline_titles(page).evaluate_all("fields => fields.map(field => field.value)")


def expect_stored(page):
    expect(page.locator("[data-draft=saving]")).to_have_count(0)


def add_row(page, kind, text):
    click(page, "Add a slide")
    page.keyboard.type(text)
    page.locator(".draft-row:focus-within").get_by_role("combobox").select_option(kind)


def drag_by_touch(page, start, end):
    session = page.context.new_cdp_session(page)
    boxes = [start.bounding_box(), end.bounding_box()]
    first, last = ([{"x": box["x"] + 5, "y": box["y"] + 5}] for box in boxes)
    for kind, points in [("touchStart", first), ("touchMove", last), ("touchEnd", [])]:
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})


def test_rows_move_by_keys_mouse_and_touch_and_only_a_moved_slide_changes_chapter(site, tabs, cli, tmp_path):
    page = tabs.open(review_url(site, cli, CHAPTERS_EN, "--no-search"))
    expect(outline_titles(page)).to_have_count(14)
    assert serious_violations(page, ".draft") == []
    before = shown_titles(page)
    chapters = page.get_by_role("textbox", name="Title of chapter")
    names = [field.input_value() for field in chapters.all()]
    first_of_second = page.locator(".draft-heading + li").nth(1)
    moved = first_of_second.get_by_role("textbox").input_value()
    first_of_second.get_by_role("button", name="Move").press("ArrowUp")
    assert shown_titles(page) == before

    handle(page, 4).drag_to(handle(page, 3), target_position={"x": 5, "y": 2})
    expect(title(page, 3)).to_have_value(before[3])
    drag_by_touch(page, handle(page, 4), handle(page, 3))
    expect(title(page, 3)).to_have_value(before[2])

    kinds = page.get_by_role("combobox", name="Kind of slide 3", exact=True).locator("option").all_text_contents()
    assert kinds.count("grid of dots") == 1
    page.get_by_role("combobox", name="Kind of heading of chapter 3").select_option("section")
    page.get_by_role("button", name="Delete slide 15").dblclick()
    expect(outline_titles(page)).to_have_count(14)
    add_row(page, "section", "An added section")
    expect(page.get_by_role("option", name="sources (this deck has none)").first).to_be_disabled()
    edited = shown_titles(page)
    page.reload()
    click(page, "Write the slides")
    assert titles(download(page)) == edited

    cli("export", "tea", "-o", str(tmp_path / "deck.json"))
    slides = deck_from_json((tmp_path / "deck.json").read_text()).slides
    (agenda,) = [slide for slide in slides if slide.kind == "agenda"]
    assert [item.heading for item in agenda.items] == [*names, "An added section"]
    for slide in slides:
        if slide.chapter in names:  # The stand-in begins each title with its chapter's name.
            assert slide.chapter == names[0] if slide.title == moved else slide.title.startswith(slide.chapter)


def test_edits_outlive_another_tab_a_refused_file_and_a_failed_message(site, tabs, cli):
    url = review_url(site, cli, SHORT_EN)
    page, other_tab = tabs.open(url), tabs.open(url)
    expect(outline_titles(other_tab)).to_have_count(6)
    fill(page, "Title of slide 2", "Mine")
    expect_stored(page)
    fill(other_tab, "Title of slide 2", "Theirs")
    expect_text(other_tab, "Another tab has changed this")
    click(other_tab, "Keep this one")
    expect_stored(other_tab)
    other_tab.close()
    click(page, "Write the slides")
    expect_text(page, "Look it over, and press again")
    expect(title(page, 2)).to_have_value("Theirs")

    click(page, "Delete slide 3")
    upload(page, "message", "notes.md", b"Nurses drink 3 cups a day.")
    upload(page, "message", "old.doc", b"x")
    say(page, "delete slide 4")
    expect_text(page, "First remove what cannot be used")
    page.reload()
    expect(message_box(page)).to_have_value("delete slide 4")
    click(page, "Remove old.doc")
    site.standin.intercept = lambda call: Refusal(401)
    click(page, "Send")
    expect(button(page, "Retry")).to_be_visible()
    expect(message_box(page)).to_have_value("")

    site.standin.intercept = lambda call: None
    upload(page, "message", "notes.md", b"Nurses drink 3 cups a day.")
    say(page, "delete slide 4")
    expect_text(page, "these files are not used")
    expect(outline_titles(page)).to_have_count(4)
    expect(title(page, 2)).to_have_value("Theirs")
    expect(page.get_by_text("changed elsewhere")).to_be_hidden()
    fill(page, "Title of slide 3", "Mine")
    add_row(page, "sources", "Added sources")
    say(page, "ok")
    assert titles(download(page))[1:4] == ["Theirs", "Mine", "Added sources"]
