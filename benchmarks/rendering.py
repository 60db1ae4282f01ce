"""Laying a deck out and writing it. Each run is this module in a new process, so that nothing is cached."""

import os
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from itertools import cycle, islice

from benchmarks.memory import peak_megabytes
from pptgraph.deck.model import Deck
from pptgraph.rendering.pptx import render_pptx
from pptgraph.themes.building import theme_named
from tests.samples import showcase

SLIDE_COUNTS = (20, 200)
RUNS = 5


def measure_rendering() -> Iterator[str]:
    """Report the median time and the highest peak of memory for each size of deck."""
    for slide_count in SLIDE_COUNTS:
        times = []
        peaks = []
        for _ in range(RUNS):
            output = subprocess.check_output([sys.executable, "-m", __name__, str(slide_count)])
            seconds, megabytes = output.split()
            times.append(float(seconds))
            peaks.append(float(megabytes))
        yield f"{slide_count} slides in {statistics.median(times):.2f} s (median of {RUNS}), {max(peaks):.0f} MB"


def _sample_deck(slide_count: int) -> Deck:
    """The slides of the showcase in both languages, repeated as often as needed, each with a title of its own."""
    english = showcase("en")
    samples = islice(cycle([*english.slides, *showcase("zh").slides]), slide_count)
    slides = [slide.copy_with(title=f"{slide.title} {number}") for number, slide in enumerate(samples)]
    return english.copy_with(slides=slides)


def _render_and_report(slide_count: int) -> None:
    deck = _sample_deck(slide_count)
    started_at = time.perf_counter()
    render_pptx(deck, theme_named("business"))
    print(time.perf_counter() - started_at, peak_megabytes(os.getpid()))


if __name__ == "__main__":
    _render_and_report(int(sys.argv[1]))
