"""Locked slides, which only the user's own direct edits may change."""

from collections.abc import Collection

from pptgraph.errors import UnclearChange
from pptgraph.i18n import Phrase
from pptgraph.planning.plan import PlannedSlide


def with_locked_slides_kept(
    old_plan: list[PlannedSlide], plan: list[PlannedSlide], locked_ids: Collection[str], is_direct: bool
) -> tuple[list[PlannedSlide], list[Phrase]]:
    """The plan with each locked slide as it was, and a warning that names them. They may still move or be deleted.

    Raises UnclearChange if nothing else was asked for, or if one is merged with another slide.
    """
    locked = {planned.id: planned for planned in old_plan if planned.id in locked_ids}
    merged_ids = {slide.id for planned in plan if planned.merged for slide in planned.old_slides} & locked.keys()
    changed_ids = {
        planned.id
        for planned in plan
        if planned.id in locked and (planned.needs_writing or (not is_direct and _differs(planned, locked[planned.id])))
    }
    numbers = [str(number) for number, planned in enumerate(old_plan, 1) if planned.id in changed_ids | merged_ids]
    if not numbers:
        return plan, []
    kept = [
        locked[planned.id].copy_with(chapter=planned.chapter) if planned.id in changed_ids else planned
        for planned in plan
    ]
    if merged_ids or kept == old_plan:
        raise UnclearChange(Phrase("Slide {numbers} is locked. Unlock it to change it.", numbers=", ".join(numbers)))
    return kept, [Phrase("Slide {numbers} is locked, and was left as it is.", numbers=", ".join(numbers))]


def _differs(planned: PlannedSlide, old: PlannedSlide) -> bool:
    return planned.slide != old.slide or bool(planned.picture or planned.user_picture)
