"""A sample cover in each look. A look is a built-in theme or one of the visitor's saved templates, known by name."""

from collections.abc import Callable
from functools import lru_cache, partial

import streamlit as st

from pptgraph.deck.model import Deck
from pptgraph.deck.slides import Cover
from pptgraph.files import File
from pptgraph.i18n import Phrase
from pptgraph.rendering.pptx import render_pptx
from pptgraph.runs.previews import deck_svgs
from pptgraph.runtime.template_library import prepare_template
from pptgraph.templates.reading import theme_of
from pptgraph.themes.building import build_theme
from pptgraph.themes.builtin import THEMES
from pptgraph.themes.design import Brand
from pptgraph.themes.model import Theme
from pptgraph.ui.drafts.files import FileBox
from pptgraph.ui.text import browser_language, escape_markdown
from pptgraph.ui.tiles import SlidePicture, exact_when_ready, show_tile
from pptgraph.ui.visit import Visit

_THEME_LABELS = {
    "business": Phrase("Business"),
    "tech": Phrase("Dark tech"),
    "editorial": Phrase("Editorial"),
    "academic": Phrase("Academic"),
    "minimal": Phrase("Minimal"),
    "festive": Phrase("Festive"),
}
TEMPLATE_LABEL = Phrase("Your template")
TEMPLATE_HINT = ".pptx .potx"
_TEMPLATES_CACHED = 16
_COVERS_CACHED = 48


def look_label(name: str, language: str) -> str:
    """Return what a look is called in this language. A template is called by its own name."""
    return _THEME_LABELS[name].in_language(language) if name in _THEME_LABELS else name


def look_names(visit: Visit) -> list[str]:
    return [*THEMES, *(template.name for template in visit.templates.all())]


def theme_for(visit: Visit, name: str, brand: Brand | None) -> Theme:
    """Return the theme of the look of this name. Raises InputError if there is no such look."""
    template = visit.templates.get(name)
    if template is None:
        return build_theme(name, brand=brand)
    return _template_theme(template.data, tuple(template.layouts.items()))


def show_covers(visit: Visit, key: str, chosen: str | None, brand: Brand | None, pick: Callable[[str], None]) -> None:
    """Draw a cover in each look. A click on one calls `pick` with its name."""
    # Waiting for an exact cover adds an element to the page, which must not take a place in the grid.
    with st.container():
        covers = {name: _sample_cover(visit, name, brand) for name in look_names(visit)}
        with st.container(key="tiles-looks"):
            for index, (name, cover) in enumerate(covers.items()):
                label = escape_markdown(look_label(name, browser_language()))
                show_tile(f"{key}-{index}", cover, label, partial(pick, name), is_chosen=name == chosen)


def template_box(visit: Visit, thread_id: str = "") -> FileBox:
    return FileBox(visit, "template", _check_template, thread_id, single=True)


def _check_template(file: File) -> None:
    prepare_template(file)


@lru_cache(maxsize=_TEMPLATES_CACHED)
def _template_theme(data: bytes, layouts: tuple[tuple[str, int], ...]) -> Theme:
    return theme_of(data, dict(layouts))


def _sample_cover(visit: Visit, name: str, brand: Brand | None) -> SlidePicture:
    """An SVG cannot show a template's own artwork, so LibreOffice draws a template's cover where it is installed."""
    if name in THEMES:
        return _theme_cover(name, (brand or Brand()).model_dump_json(), browser_language())
    theme = theme_for(visit, name, brand)
    sample = _sample_deck(browser_language())
    if theme.template:
        identity = theme.template + f"{theme.frames['cover'].layout_index} {sample}".encode()
        exact = exact_when_ready(visit.previews, identity, lambda: render_pptx(sample, theme).data)
        if exact and exact.pages:
            return exact.pages[0]
    return deck_svgs(sample, theme)[0]


@lru_cache(maxsize=_COVERS_CACHED)
def _theme_cover(name: str, brand_json: str, language: str) -> str:
    theme = build_theme(name, brand=Brand.model_validate_json(brand_json).or_none())
    return deck_svgs(_sample_deck(language), theme)[0]


def _sample_deck(language: str) -> Deck:
    title = Phrase("Your title here").in_language(language)
    return Deck(slides=[Cover(title=title, subtitle=Phrase("And a line under it").in_language(language))])
