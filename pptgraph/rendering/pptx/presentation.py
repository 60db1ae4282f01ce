"""A whole deck as a .pptx file."""

import io
from datetime import UTC, datetime
from typing import Any, NamedTuple

from pptx import Presentation
from pptx.opc.constants import RELATIONSHIP_TYPE
from pptx.oxml import parse_xml

from pptgraph.composition.pages import lay_out, warnings_of
from pptgraph.deck.model import Deck
from pptgraph.i18n import Phrase
from pptgraph.i18n.slide_labels import labels_for
from pptgraph.i18n.writing import writing_of
from pptgraph.rendering.pptx.direction import set_right_to_left
from pptgraph.rendering.pptx.drawing import NAMESPACES
from pptgraph.rendering.pptx.master import blank_presentation
from pptgraph.rendering.pptx.sections import add_sections
from pptgraph.rendering.pptx.slides import add_slides
from pptgraph.richtext import plain
from pptgraph.themes.languages import theme_for_drawing
from pptgraph.themes.model import Theme

# python-pptx refuses a longer document property.
_MAX_PROPERTY_LENGTH = 255


class Rendered(NamedTuple):
    """The content of a .pptx file, the number of slides in it, and what could not be drawn as it was asked for."""

    data: bytes
    slides: int
    warnings: list[Phrase]


def render_pptx(deck: Deck, theme: Theme) -> Rendered:
    """Lay the deck out on the theme and return it as a .pptx file.

    The deck's pictures must be `data:` URIs. The file has more slides than the deck where content had to be continued.
    """
    pages = lay_out(deck, theme)
    theme = theme_for_drawing(theme, deck.language)
    language = writing_of(deck.language).office_tag
    presentation = empty_presentation(theme)
    add_slides(presentation, pages, theme, language)
    list_notes_master(presentation)
    add_sections(presentation, pages, labels_for(deck.language).opening)
    _set_properties(presentation, plain(deck.title), language)

    file = io.BytesIO()
    presentation.save(file)
    return Rendered(file.getvalue(), len(pages), warnings_of(pages))


def empty_presentation(theme: Theme) -> Any:
    """Return a python-pptx presentation with the layouts of a theme that is ready for drawing, and no slides."""
    presentation = Presentation(io.BytesIO(theme.template)) if theme.template else blank_presentation(theme)
    if theme.is_right_to_left:
        set_right_to_left(presentation, has_own_master=not theme.template)
    return presentation


def list_notes_master(presentation: Any) -> None:
    """python-pptx adds a notes master without listing it, and PowerPoint then offers to repair the file."""
    if presentation.element.xpath("p:notesMasterIdLst"):
        return
    for relationship_id, relationship in presentation.part.rels.items():
        if relationship.reltype == RELATIONSHIP_TYPE.NOTES_MASTER:
            listing = f"""
                <p:notesMasterIdLst {NAMESPACES}>
                  <p:notesMasterId r:id="{relationship_id}"/>
                </p:notesMasterIdLst>"""
            presentation.element.sldMasterIdLst.addnext(parse_xml(listing))


def _set_properties(presentation: Any, title: str, language: str) -> None:
    """Describe the deck, and remove the names and comments that the template or python-pptx left in the file."""
    now = datetime.now(UTC)
    properties = presentation.core_properties
    properties.title = title[:_MAX_PROPERTY_LENGTH]
    properties.language = language
    properties.author = ""
    properties.last_modified_by = ""
    properties.comments = ""
    properties.created = now
    properties.modified = now
