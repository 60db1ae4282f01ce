"""What a user does in the slide editor."""

from playwright.sync_api import expect


def open_editor(tabs, site, thread_id, **options):
    page = tabs.open(f"{site.server.url}/?thread={thread_id}", **options)
    expect(stage(page)).to_have_attribute("aria-busy", "false")
    return page


def stage(page):
    return page.locator(".deck-editor .stage")


def panel(page):
    return page.locator(".deck-editor [role=tabpanel]")


def thumbnails(page):
    return page.locator(".deck-editor .strip").get_by_role("option")


def choose_slide(page, number):
    thumbnails(page).nth(number - 1).click()
    expect(stage(page)).to_have_attribute("aria-busy", "false")


def open_tab(page, name):
    page.get_by_role("tab", name=name, exact=True).click()


def begin_typing(page, label, text):
    """Click the text on the slide that has this label, and type over it."""
    stage(page).get_by_role("button", name=label).first.click()
    stage(page).get_by_role("textbox").fill(text)


def type_on_slide(page, label, text):
    begin_typing(page, label, text)
    page.keyboard.press("Enter")


def version_choice(page):
    return page.locator(".deck-editor.toolbar select").first


def expect_saved(page, version):
    expect(version_choice(page)).to_have_value(str(version))
    expect(page.locator(".deck-editor .status")).to_have_text("Saved")


def notice(page):
    return page.locator(".deck-editor .notice")
