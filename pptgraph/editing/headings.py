"""The outline as the page shows it: the slides under their chapters' headings.

A slide is in the chapter whose heading stands above it. A heading is a section slide, or else only a label.
"""

from pptgraph.editing.review import EditedRow, belongs_to_a_chapter, outline_rows, parse_rows
from pptgraph.errors import InputError
from pptgraph.events import OutlineRow
from pptgraph.i18n import Phrase
from pptgraph.planning.plan import PlannedSlide
from pptgraph.richtext import plain

LABEL_KIND = "chapter"
"""The kind of a heading that is no slide."""
HEADING_KINDS = (LABEL_KIND, "section")


def with_headings(plan: list[PlannedSlide]) -> list[OutlineRow]:
    """A row for each slide, and one before each chapter that does not begin with a section slide."""
    section_titles = {planned.title for planned in plan if planned.kind == "section"}
    rows = []
    label: str | None = ""
    for planned, row in zip(plan, outline_rows(plan), strict=True):
        if planned.kind == "section":
            label = None
        elif belongs_to_a_chapter(planned.kind) and planned.chapter:
            if label is not None and planned.chapter not in (label, *section_titles):
                rows.append(OutlineRow(id=f"before-{planned.id}", title=plain(planned.chapter), kind=LABEL_KIND))
            label = planned.chapter
        rows.append(row)
    return rows


def without_headings(rows: list[OutlineRow]) -> list[EditedRow]:
    """The slides, each with its chapter. Raises InputError for a row with no title, or a label with no slide."""
    slides: list[dict[str, object]] = []
    chapter = ""
    for index, row in enumerate(rows):
        if row["kind"] in HEADING_KINDS:
            chapter = row["title"]
        if row["kind"] == LABEL_KIND:
            _check_label(chapter, rows[index + 1 :])
        else:
            slides.append({**row, "chapter": chapter})
    return parse_rows(slides)


def _check_label(title: str, following: list[OutlineRow]) -> None:
    if not title.strip():
        raise InputError(Phrase("A chapter of the outline has no title."))
    next_kind = next((row["kind"] for row in following if _is_heading_or_content(row["kind"])), LABEL_KIND)
    if next_kind in HEADING_KINDS:
        raise InputError(Phrase('The chapter "{title}" has no slide: move one into it, or delete it.', title=title))


def _is_heading_or_content(kind: str) -> bool:
    return kind in HEADING_KINDS or belongs_to_a_chapter(kind)
