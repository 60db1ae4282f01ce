"""The editor: a plan while the operations of one message are applied to it."""

from collections.abc import Sequence

from pptgraph import limits
from pptgraph.deck.slide_text import DAGGER
from pptgraph.editing.slide_changes import join_chapters, unused_id, with_instruction
from pptgraph.errors import UnclearChange
from pptgraph.i18n import Phrase
from pptgraph.i18n.slide_labels import SlideLabels
from pptgraph.parts import Picture
from pptgraph.planning.plan import FRAME_KINDS, PlannedSlide
from pptgraph.themes.design import BrandPart

_BEFORE_THE_FIRST = ""


class Editor:
    """What an operation works on.

    A slide number always means the deck as the user saw it, whatever earlier operations did. A method that is given a
    number that the deck did not have raises UnclearChange. The plan that the editor was made from is never changed.
    """

    def __init__(
        self, plan: list[PlannedSlide], labels: SlideLabels, id_prefix: str, seen_ids: Sequence[str] | None = None
    ) -> None:
        """New slides get ids that begin with `id_prefix`. `seen_ids` are given if the user saw an earlier version."""
        self.labels = labels
        # What an operation asks of the deck as a whole. The state that applies the change carries it out.
        self.new_look: str | None = None
        self.brand_changes: dict[BrandPart, str | None] = {}  # None removes the part.
        self.style_wish = ""
        self.new_language: str | None = None
        self.version_to_restore: int | None = None
        self.lock_changes: dict[str, bool] = {}  # By slide id.
        self.warnings: list[Phrase] = []
        self.attached_pictures: list[Picture] = []  # Those that came with a direct edit, and have no place yet.

        self._id_prefix = id_prefix
        self._slides = {planned.id: planned for planned in plan}
        self._order = list(self._slides)
        self._seen_ids = list(seen_ids or self._slides)
        self._longest_allowed = max(limits.GENERATED_SLIDES, len(plan))
        self._deleted_ids: set[str] = set()
        self._moved_ids: list[str] = []
        # The slide that was last put after each slide, so that two insertions there keep their order.
        self._last_put_after: dict[str, str] = {}
        self._requested_numbers: dict[str, int] = {}
        self._reminders: dict[str, list[str]] = {}

    def planned_slide(self, number: int) -> PlannedSlide:
        """The slide that had this number, with what earlier operations did to it."""
        if number == 0:
            raise UnclearChange(Phrase("Which slide do you mean?"))
        if not 1 <= number <= len(self._seen_ids):
            raise UnclearChange(
                Phrase(
                    "There is no slide {number}: the deck has {count}. Which one do you mean?",
                    number=number,
                    count=len(self._seen_ids),
                )
            )
        slide_id = self._seen_ids[number - 1]
        if slide_id not in self._slides:
            raise UnclearChange(Phrase("Slide {number} has been deleted. Which one do you mean?", number=number))
        return self._slides[slide_id]

    def all_slides(self) -> list[PlannedSlide]:
        return [self._slides[slide_id] for slide_id in self._order]

    def slide_or_all_content(self, number: int) -> list[PlannedSlide]:
        """That one slide; or for 0, every slide but the cover, agenda, sections and sources."""
        if number:
            return [self.planned_slide(number)]
        return [planned for planned in self.all_slides() if planned.kind not in FRAME_KINDS]

    def update(self, planned: PlannedSlide) -> None:
        """Replace the slide that has this one's id."""
        self._slides[planned.id] = planned

    def remind_writer(self, planned: PlannedSlide, instruction: str) -> None:
        """Add the instruction only if another operation, earlier or later, has this slide rewritten."""
        self._reminders.setdefault(planned.id, []).append(instruction)

    def warn(self, warning: Phrase) -> None:
        """Tell the user of something that was not done as they asked, without holding up the rest."""
        self.warnings.append(warning)

    def insert(self, planned: PlannedSlide, after: int) -> None:
        """Add a slide after this number, or first for 0. It is given an id of its own."""
        slide_id = unused_id(self._slides, self._id_prefix)
        self._slides[slide_id] = planned.copy_with(id=slide_id)
        self._put_after(slide_id, after)

    def delete(self, number: int) -> None:
        self._deleted_ids.add(self.planned_slide(number).id)

    def move_after(self, number: int, after: int) -> None:
        """Put a slide after another, or first for 0."""
        self._put_after(self.planned_slide(number).id, after)

    def move_to(self, number: int, new_number: int) -> None:
        self.planned_slide(new_number)  # Only a number that the deck has can be asked for.
        self._requested_numbers[self.planned_slide(number).id] = new_number
        self.move_after(number, new_number - 1 if new_number < number else new_number)

    def move_to_the_end(self, number: int) -> None:
        """Only a source list that ends the deck stays behind it. It keeps its chapter."""
        slide_id = self.planned_slide(number).id
        self._order.remove(slide_id)
        ends_with_sources = bool(self._order) and self._slides[self._order[-1]].kind == "sources"
        self._order.insert(-1 if ends_with_sources else len(self._order), slide_id)

    def swap(self, number: int, other_number: int) -> None:
        first_id = self.planned_slide(number).id
        second_id = self.planned_slide(other_number).id
        partners = {first_id: second_id, second_id: first_id}
        self._order = [partners.get(slide_id, slide_id) for slide_id in self._order]
        self._moved_ids += [first_id, second_id]

    def result(self) -> list[PlannedSlide]:
        """The changed plan. Raises UnclearChange if it would be empty or too long."""
        plan = [self._with_reminders(slide_id) for slide_id in self._final_order() if slide_id not in self._deleted_ids]
        if not 1 <= len(plan) <= self._longest_allowed:
            raise UnclearChange(
                Phrase("A deck has 1 to {limit} slides. What should I do instead?", limit=limits.GENERATED_SLIDES)
            )
        return self._without_deleted_chapters(join_chapters(plan, self._moved_ids))

    def _without_deleted_chapters(self, plan: list[PlannedSlide]) -> list[PlannedSlide]:
        """The slides of a deleted section lose its label, and so join the section before."""
        if not any(planned.kind == "section" for planned in plan):
            return plan
        deleted = [self._slides[slide_id] for slide_id in self._deleted_ids]
        labels = {planned.title.replace(DAGGER, "") for planned in deleted if planned.kind == "section"}
        return [planned.copy_with(chapter="") if planned.chapter in labels else planned for planned in plan]

    def _with_reminders(self, slide_id: str) -> PlannedSlide:
        planned = self._slides[slide_id]
        if planned.instruction and not planned.notes_only:
            for instruction in self._reminders.get(slide_id, []):
                planned = with_instruction(planned, instruction, keeps_exhibits=True)
        return planned

    def _put_after(self, slide_id: str, number: int) -> None:
        anchor_id = self.planned_slide(number).id if number else _BEFORE_THE_FIRST
        if anchor_id == slide_id:
            return
        previous_id = self._last_put_after.get(anchor_id, anchor_id)
        if previous_id == slide_id:
            previous_id = anchor_id
        if slide_id in self._order:
            self._order.remove(slide_id)
        index = 0 if previous_id == _BEFORE_THE_FIRST else self._order.index(previous_id) + 1
        self._order.insert(index, slide_id)
        self._last_put_after[anchor_id] = slide_id
        self._moved_ids.append(slide_id)

    def _final_order(self) -> list[str]:
        """Of several moves to a number, each would shift the others from theirs, so they are placed again together."""
        if len(self._requested_numbers) < 2:
            return self._order
        order = [slide_id for slide_id in self._order if slide_id not in self._requested_numbers]
        for slide_id in sorted(self._requested_numbers, key=self._requested_numbers.__getitem__):
            order.insert(self._requested_numbers[slide_id] - 1, slide_id)
        return order
