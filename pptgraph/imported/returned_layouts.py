"""Which layouts of a file that has come back stand for the theme's, so that new slides get the user's changes to them.

PowerPoint keeps the layouts' names. LibreOffice does not, so the slides that are on them are asked first.
"""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from pptgraph.composition.page import Page
from pptgraph.deck.imported import ImportedSlide
from pptgraph.deck.model import Deck
from pptgraph.imported.hosting import design_hash
from pptgraph.imported.look import look_hash
from pptgraph.imported.own_slides import placeholders_of
from pptgraph.imported.package import OpenedFile
from pptgraph.imported.pairing import Pairing
from pptgraph.rendering.pptx.presentation import empty_presentation
from pptgraph.rendering.pptx.slides import find_layout
from pptgraph.themes.languages import theme_for_drawing
from pptgraph.themes.model import Frame, Theme


def returned_layouts(
    opened: OpenedFile, pairing: Pairing, pages: Sequence[Page], theme: Theme, deck: Deck
) -> dict[str, str]:
    """The name of the layout's part for each role that has one. `pages`, `theme` and `deck` are the earlier file's."""
    successors: dict[Any, Counter[Any]] = {}
    for new, old in pairing.pairs.items():
        old_layout = pairing.old[old].part.slide_layout.part
        successors.setdefault(old_layout, Counter())[pairing.new[new].part.slide_layout.part] += 1

    found = {}
    for role, old_layout in _old_layouts(pairing, pages, theme, deck).items():
        namesakes = [layout for layout in opened.layouts if _is_namesake(layout, old_layout)]
        used = [layout for layout, _ in successors.get(old_layout, Counter()).most_common()]
        # The user may have put the only slide of a role on another layout.
        candidates = namesakes if len(namesakes) == 1 else used
        if candidates:
            found[role] = str(candidates[0].partname)

    # LibreOffice drops the layouts that no slide uses. One with the same artwork does as well.
    by_artwork = {_artwork(frame): found[role] for role, frame in theme.frames.items() if role in found}
    siblings = {role: by_artwork.get(_artwork(frame), "") for role, frame in theme.frames.items()}
    return {str(role): name for role, name in siblings.items() if name} | found


def _old_layouts(pairing: Pairing, pages: Sequence[Page], theme: Theme, deck: Deck) -> dict[str, Any]:
    """The layout's part that each role had in the earlier file, or would have had."""
    drawn_theme = theme_for_drawing(theme, deck.language)
    presentation = empty_presentation(drawn_theme)
    by_design = {design_hash(layout): layout for layout in reversed(pairing.old_file.layouts)}
    by_name = {str(layout.partname): layout for layout in pairing.old_file.layouts}
    known = deck.base.layouts if deck.base and deck.base.look == look_hash(theme, deck.language) else {}
    in_use = {
        page.role: slide.part.slide_layout.part
        for page, slide in zip(pages, pairing.old, strict=False)
        if not isinstance(page.slide, ImportedSlide)
    }
    layouts = {}
    for role, frame in drawn_theme.frames.items():
        design = design_hash(find_layout(presentation, drawn_theme, frame).part)
        if layout := by_name.get(known.get(role, "")) or in_use.get(role) or by_design.get(design):
            layouts[str(role)] = layout
    return layouts


def _is_namesake(layout: Any, old_layout: Any) -> bool:
    return bool(layout.name == old_layout.name) and placeholders_of(old_layout) <= placeholders_of(layout)


def _artwork(frame: Frame) -> str:
    return repr((frame.art, frame.logo, frame.colours.ground, frame.backdrop))
