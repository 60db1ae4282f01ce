"""Slides that show each block at its fewest and most entries, in every arrangement that admits it.

`python -m tests.blocks.samples NAME... -o deck.pptx` writes those of some blocks, to look at.
"""

import argparse
from pathlib import Path

from pptgraph.blocks.catalogue import CHOICES
from pptgraph.deck.arrangements import PLACES
from pptgraph.deck.model import Deck
from pptgraph.deck.slides import BlockSlide
from pptgraph.files import load_file
from pptgraph.rendering.pptx import render_pptx
from pptgraph.templates.reading import read_template, theme_of
from pptgraph.themes.building import WIDESCREEN, theme_named

FOUR_BY_THREE = (720.0, 540.0)
LANGUAGE_CODES = {"en": "en", "zh": "zh-CN"}
# What stands in the other places, with its fewest entries.
_NEIGHBOURS = {
    "main": "numbered",
    "half": "points",
    "quarter": "points",
    "side": "points",
    "aside": "callout",
    "strip": "callout",
    "panel": "hero",
}
_TITLES = {
    "en": "{name} with {count} entries, as {place} in {arrangement}",
    "zh": "{name}：{count} 项，{arrangement} 的 {place}",
}


def example_block(name, language, place, end="most"):
    """The example of a choice, with the fewest or the most entries that the place allows."""
    block_type = CHOICES[name].block
    return block_type.example(name, language, getattr(block_type.limits[place], end))


def slides_for(name, language, ends=("fewest", "most"), once_a_place=False):
    """A slide for each arrangement, number of blocks and place that admits the block."""
    limits = CHOICES[name].block.limits
    slides = []
    shown_places = set()
    for arrangement, places_by_count in PLACES.items():
        for places in places_by_count.values():
            for place in dict.fromkeys(places):
                if place not in limits or (once_a_place and place in shown_places):
                    continue
                shown_places.add(place)
                distinct_ends = {getattr(limits[place], end): end for end in ends}
                for end in distinct_ends.values():
                    slides.append(_slide(name, language, arrangement, places, place, end))
    return slides


def _slide(name, language, arrangement, places, place, end):
    block = example_block(name, language, place, end)
    index = places.index(place)
    blocks = [
        block if other_index == index else example_block(_NEIGHBOURS[other], language, other, "fewest")
        for other_index, other in enumerate(places)
    ]
    title = _TITLES[language].format(name=name, count=len(block.entries), place=place, arrangement=arrangement)
    return BlockSlide(title=title, arrangement=arrangement, blocks=blocks)


def _main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="+", choices=CHOICES)
    parser.add_argument("-o", "--output", type=Path, required=True)
    parser.add_argument("--languages", nargs="+", default=["en", "zh"])
    parser.add_argument("--theme", default="business")
    parser.add_argument("--template", type=Path)
    parser.add_argument("--narrow", action="store_true", help="at 4:3")
    parser.add_argument("--all", action="store_true", help="every arrangement and the fewest entries too")
    arguments = parser.parse_args()

    ends = ("fewest", "most") if arguments.all else ("most",)
    slides = []
    for name in arguments.names:
        for language in arguments.languages:
            slides += slides_for(name, language, ends, once_a_place=not arguments.all)
    theme = theme_named(arguments.theme, FOUR_BY_THREE if arguments.narrow else WIDESCREEN)
    if arguments.template:
        template = read_template(load_file(arguments.template))
        theme = theme_of(template.data, template.layouts)
    rendered = render_pptx(Deck(slides=slides, language=LANGUAGE_CODES[arguments.languages[0]]), theme)
    arguments.output.write_bytes(rendered.data)
    print(f"{len(slides)} slides took {rendered.slides} pages.", *rendered.warnings, sep="\n")


if __name__ == "__main__":
    _main()
