"""The outline as the user reviews it: one row for each slide, which they can edit, move, add and remove."""

from collections.abc import Sequence
from difflib import SequenceMatcher

from pydantic import BaseModel, ValidationError

from pptgraph import limits
from pptgraph.deck.kind_names import KIND_NAMES
from pptgraph.deck.slides import Agenda
from pptgraph.editing.slide_changes import join_chapters, new_slide, unused_id, with_scene, with_title
from pptgraph.errors import InputError
from pptgraph.events import OutlineRow
from pptgraph.i18n import Phrase
from pptgraph.i18n.slide_labels import SlideLabels
from pptgraph.planning.plan import FRAME_KINDS, PlannedSlide
from pptgraph.richtext import escape, plain
from pptgraph.text import Line

REVIEW_ID_PREFIX = "r"
# A message that lists the outline has this field, with what it says before the list.
REMARK_FIELD = "pptgraph_outline_remark"
_DEFAULT_KIND = "cards"


class EditedRow(BaseModel):
    """A row that comes back from the user. `id` is that of the slide that it continues, if any."""

    id: Line | None = None
    title: Line
    kind: Line | None = None
    chapter: Line | None = None
    """With none, a slide keeps its chapter, unless it has been moved into another."""


def outline_rows(plan: list[PlannedSlide]) -> list[OutlineRow]:
    return [OutlineRow(id=planned.id, title=plain(planned.title), kind=planned.kind) for planned in plan]


def parse_rows(rows: Sequence[object]) -> list[EditedRow]:
    """The user's rows, each a mapping or just a title. Raises InputError, naming the row, if one is wrong."""
    limits.check_slide_count(len(rows), limits.GENERATED_SLIDES)
    return [_parse_row(row, number) for number, row in enumerate(rows, 1)]


def apply_rows(plan: list[PlannedSlide], rows: list[EditedRow], labels: SlideLabels) -> list[PlannedSlide]:
    """The plan in the rows' order. A row finds its slide by its id, or else by its title; any other row is new."""
    unclaimed = {planned.id: planned for planned in plan}
    taken_ids = set(unclaimed)
    edited = []
    for row in rows:
        planned = _claim_slide(row, unclaimed)
        kind = row.kind or (planned.kind if planned else _DEFAULT_KIND)
        if planned is None or not _can_become(planned, kind):
            planned = new_slide(kind, escape(row.title), "", labels)
            planned = planned.copy_with(id=unused_id(taken_ids, REVIEW_ID_PREFIX))
            taken_ids.add(planned.id)
        elif kind != planned.kind:
            planned = with_scene(planned.as_kind(kind))
        if row.title != plain(planned.title):
            planned = with_title(planned, escape(row.title)).copy_with(point="")
        edited.append(planned)
    joined = join_chapters(edited, _moved_ids(plan, edited))
    placed = [_in_chapter(planned, row.chapter, plan) for planned, row in zip(joined, rows, strict=True)]
    return _with_agenda_renamed(placed, plan)


def belongs_to_a_chapter(kind: str) -> bool:
    return kind not in (*FRAME_KINDS, "summary", "closing")


def _moved_ids(before: list[PlannedSlide], after: list[PlannedSlide]) -> set[str]:
    """The slides that are new, and those whose moving explains the new order."""
    new_ids = [planned.id for planned in after]
    matcher = SequenceMatcher(None, [planned.id for planned in before], new_ids, autojunk=False)
    moved_ids = set(new_ids)
    for _, start, length in matcher.get_matching_blocks():
        moved_ids.difference_update(new_ids[start : start + length])
    return moved_ids


def _in_chapter(planned: PlannedSlide, chapter: str | None, before: list[PlannedSlide]) -> PlannedSlide:
    """A slide that joins a chapter is in the appendix if that chapter is."""
    if chapter is None or not belongs_to_a_chapter(planned.kind):
        return planned
    member = next((old for old in before if belongs_to_a_chapter(old.kind) and plain(old.chapter) == chapter), None)
    if member is None:
        return planned.copy_with(chapter=escape(chapter))
    return planned.copy_with(chapter=member.chapter, appendix=member.appendix)


def _with_agenda_renamed(after: list[PlannedSlide], before: list[PlannedSlide]) -> list[PlannedSlide]:
    """A chapter that has a new name keeps its line on the agenda."""
    old_chapters = {planned.id: planned.chapter for planned in before}
    new_names = {
        old_chapters[planned.id]: planned.chapter
        for planned in after
        if planned.id in old_chapters and planned.chapter not in ("", *old_chapters.values())
    }
    for planned in after:
        new_names.pop(planned.chapter, None)

    def renamed(planned: PlannedSlide) -> PlannedSlide:
        if not isinstance(planned.slide, Agenda):
            return planned
        items = [item.copy_with(heading=new_names.get(item.heading, item.heading)) for item in planned.slide.items]
        return planned.copy_with(slide=planned.slide.copy_with(items=items))

    return list(map(renamed, after))


def _parse_row(data: object, number: int) -> EditedRow:
    try:
        row = EditedRow.model_validate({"title": data} if isinstance(data, str) else data)
    except ValidationError:
        raise InputError(Phrase("Row {number} of the outline needs a title, as text.", number=number)) from None
    if not row.title:
        raise InputError(Phrase("Row {number} of the outline has no title.", number=number))
    if row.kind and row.kind not in KIND_NAMES:
        raise InputError(
            Phrase(
                "Row {number} of the outline: there is no kind {kind!r}; use one of {kinds}.",
                number=number,
                kind=row.kind,
                kinds=", ".join(KIND_NAMES),
            )
        )
    return row


def _claim_slide(row: EditedRow, unclaimed: dict[str, PlannedSlide]) -> PlannedSlide | None:
    if row.id:
        return unclaimed.pop(row.id, None)
    for planned in unclaimed.values():
        if plain(planned.title) == row.title:
            return unclaimed.pop(planned.id)
    return None


def _can_become(planned: PlannedSlide, kind: str) -> bool:
    """A cover, agenda, section or source list shares nothing with another kind."""
    return kind == planned.kind or (kind not in FRAME_KINDS and planned.kind not in FRAME_KINDS)
