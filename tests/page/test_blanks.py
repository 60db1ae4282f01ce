"""A blank in one of the editor's text boxes."""

from pathlib import Path

import pytest

import pptgraph.ui

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("page")]

SCRIPTS = Path(pptgraph.ui.__file__).parent / "editor" / "static"
FILL_THE_BOX = """async text => {
    window.richtext = await import("/richtext.js");
    const box = document.querySelector("div");
    box.replaceChildren(...richtext.nodesOf(text));
    box.focus();
    getSelection().selectAllChildren(box.querySelector("[data-blank]"));
}"""


def test_a_blank_loses_its_mark_when_it_is_typed_over_and_no_sooner(browser):
    page = browser.new_page()

    def typed(*keys):
        page.evaluate(FILL_THE_BOX, "<blank>[day]</blank>, <blank>[owner]</blank>")
        for key in keys:
            page.keyboard.press(key)
        return page.evaluate("richtext.richTextOf(document.querySelector('div'))")

    page.route("**/*.js", lambda route: route.fulfill(path=SCRIPTS / route.request.url.rpartition("/")[2]))
    page.route("**/box", lambda route: route.fulfill(content_type="text/html", body="<div contenteditable></div>"))
    page.goto("http://editor.test/box")

    assert typed("5") == "5, <blank>[owner]</blank>"
    assert typed("End", "!") == "<blank>[day]</blank>, <blank>[owner]</blank>!"
    page.close()
