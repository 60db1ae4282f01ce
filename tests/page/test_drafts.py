"""What is typed, picked or attached on the first screen stays until it is sent, and all of it is sent."""

import re
from contextlib import closing

import pytest
from playwright.sync_api import expect

from pptgraph import limits
from pptgraph.runs.owners import OPERATOR
from pptgraph.runs.service import Runs
from pptgraph.settings import load_settings
from tests.decks import titles
from tests.flow.talk import TINY_EN
from tests.page.accessibility import serious_violations
from tests.page.steps import button, click, download, expect_text, fill, outline_titles, say, upload
from tests.programs import wait_for

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("page")]

REQUEST = "What deck do you need?"
OUTLINE = "Markdown outline: # is the title, ## a slide"
NOTES = {"name": "notes.md", "mimeType": "text/plain", "buffer": b"Nurses drink 3 cups a day."}
LONG_REPORT = "".join(f"## Part {number}\n\n" + f"Ward {number} drinks tea. " * 150 + "\n\n" for number in range(40))
# A tap leaves the box and presses its target with no time between.
TYPE_AND_TAP_AT_ONCE = """(target, text) => {
    document.execCommand("insertText", false, text);
    document.activeElement.blur();
    target.click();
}"""


def box(page, label):
    return page.get_by_role("textbox", name=label, exact=True)


def file_input(page):
    return page.locator(".st-key-files input[type=file]")


def latest_brief():
    with closing(Runs(load_settings())) as runs:
        return runs.view(OPERATOR, runs.threads(OPERATOR)[0].id).brief


def test_a_request_outlives_refused_files_settings_and_a_reload_and_is_used_once(site, tabs, tmp_path):
    page = tabs.open(site.server.start_url)
    fill(page, REQUEST, "A deck on tea")
    (tmp_path / "report.md").write_text(LONG_REPORT)
    (tmp_path / "old.doc").write_text("x")
    (tmp_path / "empty.csv").touch()
    with (tmp_path / "huge.pdf").open("wb") as huge:
        huge.truncate(limits.FILE_BYTES + limits.BYTES_PER_MEGABYTE)
    bad_names = ["old.doc", "empty.csv", "huge.pdf"]
    file_input(page).set_input_files([tmp_path / name for name in [*bad_names, "report.md"]])
    reasons = [re.compile(reason) for reason in ("old Office format", "is empty", "51.0 MB; the limit is 50 MB")]
    expect(page.locator(".st-key-files").get_by_role("alert")).to_have_text(reasons)
    expect_text(page, re.compile(r"Reading these files will use about [\d,]+ to [\d,]+ tokens"))
    assert serious_violations(page, ".st-key-narrow") == []
    click(page, "Make the deck")
    expect_text(page, "First remove what cannot be used")

    click(page, "Festive")
    expect_text(page, "whatever style your words name")
    page.get_by_text("Quick", exact=True).click()
    expect_text(page, "Quick saves")
    page.get_by_role("combobox", name="How much on a slide").click()
    page.get_by_role("option", name="for reading").click()
    click(page, "Settings")
    expect(box(page, REQUEST)).to_be_hidden()
    page.goto(site.server.start_url)
    expect(box(page, REQUEST)).to_have_value("A deck on tea")
    for name in bad_names:
        click(page, f"Remove {name}")
    click(page, "Make the deck")

    page.get_by_text("20", exact=True).click()
    expect_text(page, "your words count over what is picked")
    page.reload()
    expect_text(page, "your words count over what is picked")
    say(page, "5 slides, for nurses")
    expect(outline_titles(page)).to_have_count(5)
    brief = latest_brief()
    assert (brief.theme, brief.density, brief.options.quick) == ("festive", "read", True)
    assert [file.name for file in brief.options.attachments] == ["report.md"]

    click(page, "New deck")
    expect(box(page, REQUEST)).to_have_value("")
    fill(page, REQUEST, "A deck on tea")
    click(page, "Make the deck")
    page.get_by_text("6", exact=True).click()
    say(page, "for nurses, minimal style")
    expect(outline_titles(page)).to_have_count(6)
    brief = latest_brief()
    assert (brief.theme, brief.options.quick, brief.options.attachments) == ("minimal", False, [])


def test_make_waits_for_an_upload_and_outlives_a_restart(site, tabs):
    server = site.server
    page = tabs.open(server.start_url)
    upload(page, "files", "early.md", b"Tea is a drink.")
    server.kill()
    server.start(**site.settings)
    expect(button(page, "Make the deck")).to_be_enabled()

    held_uploads = []
    page.route("**/api/drafts/files?*", lambda route: held_uploads.append(route))
    fill(page, REQUEST, TINY_EN)
    file_input(page).set_input_files(NOTES)
    click(page, "Make the deck")
    expect(page.locator("[data-waiting]")).to_have_count(1)
    wait_for(lambda: page.title() and held_uploads)  # Playwright hears of a request only during a call.
    held_uploads[0].continue_()
    expect(outline_titles(page)).to_have_count(4)
    assert [file.name for file in latest_brief().options.attachments] == ["early.md", "notes.md"]


def test_a_pasted_outline_is_kept_and_downloaded_as_it_stands_and_a_deck_is_imported(site, tabs):
    page = tabs.open(site.server.start_url)
    box(page, REQUEST).focus()
    page.get_by_text("From an outline").evaluate(TYPE_AND_TAP_AT_ONCE, "A deck on tea")
    page.wait_for_url("**/*start=outline")
    box(page, OUTLINE).fill("## One")
    page.reload()
    expect(box(page, OUTLINE)).to_have_value("## One")
    expect(button(page, "Download .pptx")).to_be_visible()
    expect(page.get_by_text("Use an example")).to_be_hidden()
    box(page, OUTLINE).fill("## Two")
    deck = download(page)
    assert titles(deck) == ["Two"]

    page.get_by_text("From a request").click()
    expect(box(page, REQUEST)).to_have_value("A deck on tea")
    page.get_by_text("From a deck that you have").click()
    upload(page, "file-import", "mine.pptx", deck)
    page.reload()
    click(page, "Import the deck")
    page.wait_for_url("**/*thread=*")
    assert titles(download(page)) == ["Two"]
