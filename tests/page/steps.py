"""What a user does on the page."""

import base64
from pathlib import Path

from playwright.sync_api import expect


def click(page, name):
    page.get_by_role("button", name=name).first.click()


def fill(page, label, text):
    field = page.get_by_role("textbox", name=label, exact=True)
    field.fill(text)
    field.blur()


def request(page, text, review=False):
    fill(page, "What deck do you need?", text)
    if not review:
        page.get_by_text("Review the outline first").click()
    click(page, "Make the deck")
    page.wait_for_url("**/*thread=*")


def say(page, text):
    page.get_by_test_id("stChatInputTextArea").fill(text)
    page.get_by_test_id("stChatInputTextArea").press("Enter")


def upload(page, key, name, data):
    page.locator(f".st-key-{key} input[type=file]").set_input_files(
        {"name": name, "mimeType": "text/plain", "buffer": data}
    )
    expect(page.locator(f".st-key-{key}").get_by_text(name)).to_be_visible()


def downloaded(page, label="Download .pptx"):
    with page.expect_download() as download:
        click(page, label)
    return Path(download.value.path()).read_bytes()


def previews(page):
    """The SVG of each tile that shows a slide."""
    sources = page.locator("[class*=st-key-tile-] img").evaluate_all("all => all.map(own => own.src)")
    drawn = [base64.b64decode(own.partition(",")[2]).decode() for own in sources if own.startswith("data:image/svg")]
    return [own for own in drawn if "<text" in own]
