"""Changes to planned slides that several operations, and the outline's review, have in common."""

from collections.abc import Callable, Collection, Sequence
from itertools import count
from typing import Literal

from pptgraph.deck.arrangements import Arrangement
from pptgraph.deck.base_slide import BaseSlide
from pptgraph.deck.kind_names import CONTENT_NAMES, KIND_NAMES
from pptgraph.deck.slide_text import map_texts, without_unverified_marks
from pptgraph.deck.slides import CONTENT_KINDS, KINDS
from pptgraph.editing.imported_slides import for_redesign
from pptgraph.errors import UnclearChange
from pptgraph.i18n import Phrase
from pptgraph.i18n.slide_labels import SlideLabels
from pptgraph.planning.plan import FRAME_KINDS, PlannedSlide, place_for
from pptgraph.richtext import plain
from pptgraph.roles import TextPath
from pptgraph.text import join_nonempty

KindName = Literal[(*KIND_NAMES,)]  # type: ignore[valid-type]
ContentName = Literal[(*CONTENT_NAMES,)]  # type: ignore[valid-type]


def unused_id(taken_ids: Collection[str], prefix: str) -> str:
    candidates = (f"{prefix}{number}" for number in count(1))
    return next(slide_id for slide_id in candidates if slide_id not in taken_ids)


def new_slide(kind: str, title: str, point: str, labels: SlideLabels) -> PlannedSlide:
    """A place for a slide that the user adds. A cover or a section needs no writer, and is complete at once."""
    planned = PlannedSlide(kind=kind, title=title, point=point)
    if kind in ("cover", "section"):
        slide = KINDS[kind](kind=kind, title=title, notes=point or plain(title))
        return planned.copy_with(slide=slide, user_edited=True)
    if kind == "agenda":
        return planned.copy_with(title=labels.agenda)
    if kind == "sources":
        return planned.copy_with(title=labels.sources)
    if kind == "summary":
        return planned.copy_with(chapter=labels.summary)
    if kind == "closing":
        return planned.copy_with(chapter=labels.closing)
    return with_scene(planned)


def with_scene(planned: PlannedSlide) -> PlannedSlide:
    """The slide with the scene of a picture to be made, if and only if it has a place for one and none to show."""
    needs_picture = planned.takes_a_picture and not planned.current_pictures
    return planned.copy_with(picture=(planned.picture or plain(planned.title)) if needs_picture else "")


def with_changed_slide(planned: PlannedSlide, slide: BaseSlide) -> PlannedSlide:
    """The place with a slide that code has changed for the user. Blocks that are still to be written stay planned."""
    has_new_forms = planned.slide is not None and planned.forms != place_for(planned.slide).forms
    planned = planned.copy_with(slide=slide) if has_new_forms else planned.with_slide(slide)
    return planned.copy_with(user_edited=True)


def with_title(planned: PlannedSlide, title: str) -> PlannedSlide:
    """The slide with a title that the user typed."""
    planned = planned.copy_with(title=title, title_fixed=True)
    if planned.slide is None:
        return planned
    return planned.copy_with(slide=planned.slide.copy_with(title=title), user_edited=True)


def with_instruction(planned: PlannedSlide, instruction: str, keeps_exhibits: bool = False) -> PlannedSlide:
    """The slide, marked to be rewritten. One that is not written yet takes the instruction as part of its point.

    Its charts, tables and diagrams are kept from the writer only if none of its instructions may touch them.
    """
    slide = planned.slide
    if slide is None:
        return planned.copy_with(point=join_nonempty(planned.point, instruction, by="; "))
    if not slide.notes and not planned.is_imported:
        # A cover under review is waiting for its notes. It cannot have both calls, so its subtitle serves for them.
        planned = planned.copy_with(instruction="", slide=slide.copy_with(notes=slide.subtitle or planned.title))
    is_first_instruction = not planned.instruction or planned.notes_only
    return planned.copy_with(
        instruction=join_nonempty(planned.instruction, instruction, by="; "),
        notes_only=False,
        keeps_exhibits=keeps_exhibits and (is_first_instruction or planned.keeps_exhibits),
    )


def with_kind(planned: PlannedSlide, name: str) -> PlannedSlide:
    """The slide, marked to be rewritten as what this name stands for. Raises UnclearChange for a frame."""
    if name == planned.shown_as:
        return planned
    if planned.is_imported:
        return for_redesign(planned, form=name)
    check_has_content(planned)
    return with_scene(with_instruction(planned, f"Show the same content as the kind {name}").as_kind(name))


def with_forms(
    planned: PlannedSlide, forms: Sequence[str], instruction: str, wish: Arrangement | None = None
) -> PlannedSlide | None:
    """The slide, marked to be rewritten with these blocks. None if no arrangement has a place for each of them."""
    changed = with_instruction(planned, instruction, keeps_exhibits=True).showing(forms, wish or planned.arrangement)
    return with_scene(changed) if sorted(changed.forms) == sorted(forms) else None


def check_has_content(planned: PlannedSlide) -> None:
    """Raises UnclearChange for one of the FRAME_KINDS."""
    if planned.kind in FRAME_KINDS:
        raise UnclearChange(
            Phrase(
                "A {kind} slide cannot become another kind. Shall I add a slide instead?", kind=KIND_NAMES[planned.kind]
            )
        )


def with_texts_changed(planned: PlannedSlide, change: Callable[[str], str]) -> PlannedSlide:
    """The slide with `change` applied to every text: what it shows, its notes and its chapter's label."""
    planned = planned.copy_with(title=change(planned.title), chapter=change(planned.chapter))
    if planned.slide is None:
        return planned
    before = without_unverified_marks(planned.slide)

    def change_unless_a_source(path: TextPath, text: str) -> str:
        is_a_source = before.kind == "sources" and path[0] == "items"
        return text if is_a_source else change(text)

    after = map_texts(before, change_unless_a_source).copy_with(notes=_changed_notes(before.notes, change))
    if after == before:
        return planned
    return planned.copy_with(slide=after, user_edited=True)


def _changed_notes(notes: str, change: Callable[[str], str]) -> str:
    """Notes are plain text, and take no style from the change."""
    return notes if change(notes) == notes else plain(change(notes))


def join_chapters(plan: list[PlannedSlide], moved_ids: Collection[str]) -> list[PlannedSlide]:
    """A content slide that is new, or has left its chapter, joins the chapter in which it now stands."""
    content = [planned for planned in plan if planned.kind in CONTENT_KINDS and planned.kind != "summary"]
    chapters = [planned.chapter for planned in content]
    for index, planned in enumerate(content):
        if planned.id in moved_ids and not (planned.chapter and _is_unbroken(planned.chapter, chapters)):
            nearest_first = [*reversed(chapters[:index]), *chapters[index + 1 :]]
            chapters[index] = next(filter(None, nearest_first), "")
    chapter_by_id = {planned.id: chapter for planned, chapter in zip(content, chapters, strict=True)}
    return [planned.copy_with(chapter=chapter_by_id.get(planned.id, planned.chapter)) for planned in plan]


def _is_unbroken(chapter: str, chapters: list[str]) -> bool:
    """Whether the chapter's slides stand together."""
    indexes = [index for index, name in enumerate(chapters) if name == chapter]
    return indexes[-1] - indexes[0] + 1 == len(indexes)
