import re
import stat

from playwright.sync_api import expect

from tests.decks import ANSWER_ZH, SHORT_EN, VAGUE_ZH, Gate, assert_whole, charts_in, opened, titles
from tests.documents import SALES, saved, workbook
from tests.page.steps import click, downloaded, fill, previews, request, say, upload
from tests.programs import need, wait_for
from tests.standin.server import Refusal
from tests.templates.made import starter


def test_a_new_user_goes_from_set_up_to_an_edited_download(standin, site, home):
    page = site.start(**dict.fromkeys(standin.settings, "")).tab()
    expect(page.get_by_text("PPTGRAPH_MODEL")).to_be_visible()
    page.get_by_text("Other", exact=True).click()
    expect(page.get_by_role("textbox", name="Address")).to_have_value("")
    for label, text in (("Address", f"{standin.url}/v1"), ("Key", "sk-typed-secret"), ("Model", "standin")):
        fill(page, label, text)
    standin.intercept = lambda call: Refusal(401)
    click(page, "Test and save")
    expect(page.get_by_text("refused the key")).to_be_visible()
    assert not (home / "settings.json").exists()
    gate = Gate(standin, "Slide", free=2)
    click(page, "Test and save")

    upload(page, "files", "sales.xlsx", workbook(SALES))
    assert stat.S_IMODE((home / "settings.json").stat().st_mode) == 0o600
    upload(page, "template", "acme.pptx", saved(starter()))
    expect(page.get_by_role("button", name="Remove this template")).to_be_visible()
    request(page, "A deck on profit by region", review=True)
    page.get_by_text("6", exact=True).click()
    click(page, "Go on with these")
    fill(page, "Title of slide 2", "North carries the year")
    click(page, "Write the slides")
    expect(page.get_by_text("3 of 6 slides")).to_be_visible()
    wait_for(lambda: len(previews(page)) == 3)
    gate.open()

    click(page, "Slide 4")
    expect(page.get_by_text("4 / 6")).to_be_visible()
    fill(page, "Change this slide", 'set the title to "My own words"')
    click(page, "Apply")
    expect(page.get_by_text("Version 2 is ready")).to_be_visible()
    expect(page.get_by_role("button", name="Undo")).to_be_enabled()
    deck = downloaded(page)
    assert_whole(deck, 6)
    assert titles(deck)[1::2][:2] == ["North carries the year", "My own words"]
    assert charts_in(deck) and opened(deck).slides[0].slide_layout.name == "L1"

    page.get_by_role("combobox", name="Version").click()
    page.get_by_role("option", name="First draft").click()
    expect(page.get_by_role("button", name="Restore this version")).to_be_visible()
    assert "My own words" not in titles(downloaded(page)) and "sk-typed-secret" not in page.content()


def test_what_is_picked_edited_or_typed_is_not_lost(standin, site):
    page = site.start().tab()
    fill(page, "What deck do you need?", "A deck on tea")
    page.get_by_text("From an outline").click()
    fill(page, "Markdown outline: # is the title, ## a slide", "## One")
    expect(page.get_by_role("button", name="Download .pptx")).to_be_visible()
    page.get_by_text("From a request").click()
    expect(page.get_by_role("textbox", name="What deck do you need?")).to_have_value("A deck on tea")
    click(page, "Make the deck")
    page.get_by_text("6", exact=True).click()
    say(page, "for nurses, minimal style")
    expect(page.get_by_role("textbox", name="Title of slide")).to_have_count(6)
    fill(page, "Title of slide 3", "Mine")
    page.locator("[class*=st-key-drop-] button:visible").nth(1).click()
    expect(page.get_by_role("textbox", name="Title of slide")).to_have_count(5)
    say(page, "delete slide 3")
    expect(page.get_by_role("textbox", name="Title of slide")).to_have_count(4)
    fill(page, "Title of slide 3", "Also mine")
    say(page, "ok")
    assert titles(downloaded(page))[1:3] == ["Mine", "Also mine"]
    page.locator(".st-key-message input[type=file]").set_input_files(
        {"name": "a.xls", "mimeType": "text/plain", "buffer": b"x"}
    )
    expect(page.locator(".st-key-message").get_by_text("a.xls")).to_be_visible()
    say(page, "use these figures")
    expect(page.get_by_text("old Office format")).to_be_visible()
    expect(page.get_by_test_id("stChatInputTextArea")).to_have_value("use these figures")


def test_in_chinese_at_phone_width_from_question_to_download(standin, site):
    page = site.start().tab(locale="zh-CN", width=390)
    fill(page, "你需要什么 PPT？", VAGUE_ZH)
    click(page, "开始生成")
    expect(page.get_by_role("button", name="就按这些来")).to_be_visible()
    say(page, ANSWER_ZH)
    click(page, "开始撰写")
    assert_whole(downloaded(page, "下载 PPT"), 10)
    assert page.get_by_test_id("stMain").evaluate("own => own.scrollWidth <= own.clientWidth")


def test_with_no_model_an_outline_becomes_a_deck(site):
    page = site.start().tab()
    page.get_by_text("From an outline").click()
    click(page, "Use an example")
    click(page, "Dark tech")
    expect(page.locator("[class*=-chosen]")).to_have_count(1)
    wait_for(lambda: sum("#0C121B" in own for own in previews(page)) >= 4)
    deck = opened(downloaded(page))
    assert len(deck.slides) == 5 and deck.slide_master.element.xpath("p:clrMap/@bg1") == ["dk1"]


def test_with_libreoffice_the_deck_is_shown_exactly_and_can_be_deleted(standin, site, cli):
    need("soffice")
    cli("make", SHORT_EN)
    page = site.start(office=True).tab()
    assert downloaded(page, "PDF").startswith(b"%PDF")
    expect(page.locator(".st-key-large img")).to_have_attribute("src", re.compile("/media/"))
    page.locator("[class*=st-key-delete-] button").first.click()
    click(page, "Delete for good")
    expect(page.get_by_role("button", name="Make the deck")).to_be_visible()
    assert "no threads" in cli("list").out
