"""The look of the slides that we add to an imported presentation."""

import hashlib
import io
import math
import threading
import zipfile
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from cachetools import LRUCache, cached

from pptgraph.composition.page import Page
from pptgraph.deck.base_file import Base
from pptgraph.errors import InputError
from pptgraph.files import File, reporting_damage
from pptgraph.i18n.writing import writing_of
from pptgraph.imported.package import OpenedFile
from pptgraph.imported.slide_list import set_slides
from pptgraph.rendering.pptx.master import blank_presentation
from pptgraph.templates.habits import adopt_habits
from pptgraph.templates.package import file_of, open_presentation
from pptgraph.templates.prepared import PreparedTemplate
from pptgraph.templates.reading import read_template, theme_of
from pptgraph.templates.resizing import resized
from pptgraph.themes.building import build_theme
from pptgraph.themes.design import Brand, Design
from pptgraph.themes.model import Role, Theme

# The ratios of width to height for which a built-in theme can be laid out. For another, its layouts are stretched.
_NARROWEST = 1.3
_WIDEST = 2.4
_FRAME_OF_ROLE: dict[str, Role] = {"cover": "cover", "section": "section", "content": "text", "closing": "closing"}


def own_template(file: File) -> PreparedTemplate | None:
    """The presentation's own look, as its slides show it. If they cannot be read, it is that of its layouts alone.

    None if those are of no use either. A built-in theme then serves, at the presentation's page size.
    """
    with suppress(InputError), reporting_damage(".pptx"):
        presentation = open_presentation(file.data)
        adopt_habits(presentation)
        return read_template(File(file.name, file_of(presentation)))
    with suppress(InputError), reporting_damage(".pptx"):
        opened = OpenedFile(file.data)
        set_slides(opened, [], {})
        return read_template(File(file.name, opened.save()))
    return None


def theme_for_base(theme: Theme, base: Base | None, design: Design | None = None, brand: Brand | None = None) -> Theme:
    """The theme at the page size of the base file. `design` and `brand` are those that it was built with."""
    if base is None or all(math.isclose(*sides, abs_tol=0.01) for sides in zip(theme.size, base.size, strict=True)):
        return theme
    width, height = base.size
    if not theme.template and _NARROWEST <= width / height <= _WIDEST:
        return build_theme(theme.name, base.size, design, brand)
    return _stretched(theme, base.size)


@cached(LRUCache(4), key=lambda theme, size: (look_hash(theme, "en"), size), lock=threading.Lock())
def _stretched(theme: Theme, size: tuple[float, float]) -> Theme:
    if not theme.template:
        prepared = read_template(File(theme.name, resized(file_of(blank_presentation(theme)), size)))
        return theme_of(prepared.data, prepared.layouts)
    positions = {role: theme.frames[frame].layout_index for role, frame in _FRAME_OF_ROLE.items()}
    return theme_of(resized(theme.template, size), positions)


def look_hash(theme: Theme, language: str) -> str:
    """The same for two themes whose masters are the same in a deck of this language."""
    described: object = replace(theme, language="en")
    if theme.template:
        # The archive has dates in it, and its members' checksums have not.
        with zipfile.ZipFile(io.BytesIO(theme.template)) as archive:
            checksums = sorted((member.filename, member.CRC) for member in archive.infolist())
        described = checksums, [frame.layout_index for frame in theme.frames.values()]
    return _hash((described, writing_of(language).is_right_to_left))


def drawing_hash(pages: Sequence[Page], look: str) -> str:
    """The same for as long as a slide is drawn the same. `look` is the theme's hash."""
    return _hash((look, [(page.role, page.shapes, page.slide.notes) for page in pages]))


def _hash(value: object) -> str:
    return hashlib.sha256(repr(value).encode()).hexdigest()[:32]
