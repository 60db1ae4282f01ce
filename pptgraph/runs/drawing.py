"""A deck that is laid out with no model and no thread, as `render` does."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from pptgraph.deck.model import Deck
from pptgraph.files import load_file
from pptgraph.planning.options import Options
from pptgraph.rendering.formats import as_format
from pptgraph.rendering.pptx import render_pptx
from pptgraph.runtime.looks import with_look_of, with_look_read
from pptgraph.templates.prepared import PreparedTemplate
from pptgraph.themes.building import PAGE_SIZES, build_theme
from pptgraph.themes.model import Theme

if TYPE_CHECKING:
    from pptgraph.runtime.services import Services


@dataclass
class Drawing:
    """A deck in its look. Writing it adds to the warnings, and counts the slides that were continued."""

    deck: Deck
    theme: Theme
    has_new_look: bool
    language: str
    warnings: list[str]
    slides: int = field(init=False)

    def __post_init__(self) -> None:
        self.slides = len(self.deck.slides)

    def as_file(self, suffix: str) -> bytes:
        return as_format(suffix, lambda: self.deck, self._pptx)

    def _pptx(self) -> bytes:
        if self.deck.base or any(slide.kind == "imported" for slide in self.deck.slides):
            from pptgraph.imported.portable import write_self_contained

            rendered = write_self_contained(self.deck, self.theme if self.has_new_look else None)
        else:
            rendered = render_pptx(self.deck, self.theme)
        self.slides = rendered.slides
        self.warnings += [warning.in_language(self.language) for warning in rendered.warnings]
        return rendered.data


def drawing_of(
    deck: Deck, warnings: list[str], options: Options, template: PreparedTemplate | None, language: str
) -> Drawing:
    """The deck in the look of options that have been read."""
    deck = with_look_of(options, deck)
    has_new_look = bool(options.theme or options.brand or template)
    if template is None:
        theme = build_theme(deck.theme, PAGE_SIZES[deck.size], deck.design, deck.brand)
        return Drawing(deck, theme, has_new_look, language, list(warnings))
    from pptgraph.runtime.failures import TEMPLATE_KEEPS_ITS_LOOK, layouts_notice
    from pptgraph.templates.reading import theme_of

    notices = [layouts_notice(template.name, template.layout_summary)]
    if deck.brand:
        notices.append(TEMPLATE_KEEPS_ITS_LOOK)
    warnings = [*warnings, *(notice.in_language(language) for notice in notices)]
    return Drawing(deck, theme_of(template.data, template.layouts), has_new_look, language, warnings)


def local_drawing(
    deck: Deck, warnings: list[str], options: Options, open_services: Callable[[], "Services"], language: str
) -> Drawing:
    """For options that may name files of this machine. The database is opened only for a saved template or brand."""
    template = None
    if isinstance(options.template, str):
        path = Path(options.template)
        if path.suffix:
            from pptgraph.templates.reading import read_template

            template = read_template(load_file(path))
        else:
            template = open_services().template_library().find(options.template)
    look = with_look_read(options, lambda name: open_services().brand_library().find(name))
    return drawing_of(deck, warnings, look, template, language)
