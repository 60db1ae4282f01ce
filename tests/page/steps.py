"""What a user does and sees on the page."""

import base64
from pathlib import Path

from playwright.sync_api import expect

from tests.decks import opened


def button(page, name):
    """A download is a link that looks like a button."""
    return page.get_by_role("button", name=name).or_(page.get_by_role("link", name=name)).first


def click(page, name):
    button(page, name).click()


def expect_text(page, text):
    expect(page.get_by_text(text)).to_be_visible()


def fill(page, label, text):
    field = page.get_by_role("textbox", name=label, exact=True)
    field.fill(text)
    field.blur()


def request_deck(page, text, review=False):
    fill(page, "What deck do you need?", text)
    if not review:
        page.get_by_text("Review the outline first").click()
    click(page, "Make the deck")
    page.wait_for_url("**/*thread=*")


def message_box(page):
    return page.locator(".st-key-message textarea")


def say(page, text):
    message_box(page).fill(text)
    message_box(page).press("Enter")


def upload(page, key, name, data):
    uploader = page.locator(f".st-key-{key}")
    uploader.locator("input[type=file]").set_input_files({"name": name, "mimeType": "text/plain", "buffer": data})
    expect(uploader.locator("[data-draft=saving]")).to_have_count(0)


def download(page, label="Download .pptx"):
    with page.expect_download() as started:
        click(page, label)
    return Path(started.value.path()).read_bytes()


def outline_titles(page):
    return page.get_by_role("textbox", name="Title of slide")


def slide_previews(page):
    """The SVG of each tile that shows a slide, and not a blank."""
    sources = page.locator("[class*=st-key-tile-] img").evaluate_all("images => images.map(image => image.src)")
    svgs = [_decode_data_url(source) for source in sources if source.startswith("data:image/svg")]
    return [svg for svg in svgs if "<text" in svg]


def is_dark(deck):
    return opened(deck).slide_master.element.xpath("p:clrMap/@bg1") == ["dk1"]


def _decode_data_url(url):
    _header, _, payload = url.partition(",")
    return base64.b64decode(payload).decode()
