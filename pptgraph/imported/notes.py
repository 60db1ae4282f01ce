"""A slide's notes, as plain text."""

from copy import deepcopy

from pptx.opc.constants import RELATIONSHIP_TYPE
from pptx.slide import Slide

from pptgraph.i18n.writing import writing_of
from pptgraph.imported.elements import every, first, made, qualified, remove
from pptgraph.imported.marks import main_piece, plain_text
from pptgraph.imported.shapes import body_of, placeholder_shape
from pptgraph.templates.markup import Element
from pptgraph.text import storable

_NOTES_SHAPE = "p:cSld/p:spTree//p:sp[*/p:nvPr/p:ph/@type = 'body']"


def read_notes(slide: Slide) -> str:
    if not slide.has_notes_slide:
        return ""
    paragraphs = every(first(slide.notes_slide.element, _NOTES_SHAPE), "p:txBody/a:p")
    return storable("\n".join(map(plain_text, paragraphs)))


def write_notes(slide: Slide, notes: str, language: str) -> None:
    """A paragraph whose words stay keeps its formatting. The notes' page is made if there is none."""
    body = _notes_body(slide.notes_slide.element)
    _list_notes_master(slide)
    old = every(body, "a:p") or [made("a:p")]
    by_text = {plain_text(paragraph).strip(): paragraph for paragraph in old}
    style = main_piece(old[0]).style
    style = made("a:rPr") if style is None else deepcopy(style)
    style.set("lang", writing_of(language).office_tag)
    remove(style, "a:hlinkClick")
    remove(body, "a:p")
    for line in notes.split("\n"):
        if line.strip() in by_text:
            body.append(deepcopy(by_text[line.strip()]))
        else:
            body.append(
                made("a:p", *deepcopy(every(old[0], "a:pPr")), made("a:r", deepcopy(style), made("a:t", text=line)))
            )


def _notes_body(page: Element) -> Element:
    shape = first(page, _NOTES_SHAPE)
    return body_of(placeholder_shape(page, "Notes", type="body", idx="1") if shape is None else shape)


def _list_notes_master(slide: Slide) -> None:
    """python-pptx adds a notes master without listing it, and PowerPoint then offers to repair the file."""
    part = slide.part.package.presentation_part
    presentation = part._element
    if every(presentation, "p:notesMasterIdLst/p:notesMasterId"):
        return
    remove(presentation, "p:notesMasterIdLst")
    entry = made("p:notesMasterId")
    entry.set(qualified("r:id"), part.relate_to(part.notes_master_part, RELATIONSHIP_TYPE.NOTES_MASTER))
    first(presentation, "p:sldMasterIdLst").addnext(made("p:notesMasterIdLst", entry))
