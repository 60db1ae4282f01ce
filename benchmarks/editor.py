"""How soon the page's editor answers, on a deck of 30 slides in Chromium."""

import shutil
import statistics
from collections.abc import Iterator
from contextlib import ExitStack

from playwright.sync_api import Page, expect, sync_playwright

from benchmarks.rig import open_rig, run_command
from tests.page.editing import begin_typing, choose_slide, expect_saved, thumbnails
from tests.page.site import Server, Tabs

_SLIDES = 30
_ROUNDS = 12
# From a key or a click to the first frame that has the slide's new picture, as the server drew it.
_START_CLOCK = """eventName => {
    const image = document.querySelector(".deck-editor .stage img");
    window.elapsed = new Promise(resolve => addEventListener(eventName, event => {
        const stop = () => requestAnimationFrame(() => resolve(performance.now() - event.timeStamp));
        image.addEventListener("load", stop, { once: true });
    }, { once: true, capture: true }));
}"""


def measure_editor() -> Iterator[str]:
    """Time a typed title until it is drawn, and the choice of another slide while the browser is offline."""
    program = shutil.which("chromium-headless-shell") or shutil.which("chromium")
    with open_rig(), sync_playwright() as playwright, ExitStack() as stack:
        run_command("make", f"{_SLIDES} slides on tea for nurses, minimal style", "--thread", "long")
        server = Server(stack)
        server.start()
        browser = playwright.chromium.launch(executable_path=program)
        page = Tabs(browser, stack).open(f"{server.url}/?thread=long", width=1440)
        expect(thumbnails(page).locator("img[src]")).to_have_count(_SLIDES, timeout=60_000)

        yield f"a direct edit shows after {_summary([_time_edit(page, turn) for turn in range(_ROUNDS)])}"
        page.context.set_offline(True)
        choices = [_time_choice(page, number) for number in range(_SLIDES, _SLIDES - _ROUNDS, -1)]
        yield f"with no connection, another slide shows after {_summary(choices)}"


def _time_edit(page: Page, turn: int) -> float:
    choose_slide(page, turn + 4)
    begin_typing(page, "Title", f"A title typed by hand {'I' * (turn + 1)}")
    page.evaluate(_START_CLOCK, "keydown")
    page.keyboard.press("Enter")
    elapsed: float = page.evaluate("window.elapsed")
    expect_saved(page, turn + 2)
    return elapsed


def _time_choice(page: Page, number: int) -> float:
    page.evaluate(_START_CLOCK, "click")
    choose_slide(page, number)
    elapsed: float = page.evaluate("window.elapsed")
    return elapsed


def _summary(milliseconds: list[float]) -> str:
    median = statistics.median(milliseconds)
    return f"{median:.0f} ms (median of {len(milliseconds)}; first {milliseconds[0]:.0f}, most {max(milliseconds):.0f})"
