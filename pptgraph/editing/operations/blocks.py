"""Operations on which blocks a slide has, and on how they share it."""

from collections.abc import Mapping, Sequence
from typing import Literal

from pydantic import Field

from pptgraph.blocks.catalogue import BLOCKS, FORMS, form_named
from pptgraph.blocks.words.summary import SummaryBlock
from pptgraph.deck.arrangements import Arrangement, places_of
from pptgraph.deck.conversion import blocks_of
from pptgraph.deck.imported import ImportedSlide
from pptgraph.deck.kind_names import KIND_NAMES
from pptgraph.deck.rearranging import with_blocks
from pptgraph.deck.slide_text import content_of
from pptgraph.deck.slides import BlockSlide, Cover, Section
from pptgraph.editing.editor import Editor
from pptgraph.editing.imported_slides import for_redesign, without_only
from pptgraph.editing.operations.base import Operation
from pptgraph.editing.slide_changes import (
    check_has_content,
    new_slide,
    with_changed_slide,
    with_forms,
    with_instruction,
)
from pptgraph.errors import UnclearChange
from pptgraph.i18n import Phrase
from pptgraph.planning.plan import WORD_KINDS, PlannedSlide, is_exhibit
from pptgraph.text import Line, join_nonempty

_MAX_MERGED = 4
_ROOMY_PLACES = ("full", "main", "half")
_BlockName = Literal[(*(FORMS | BLOCKS),)]  # type: ignore[valid-type]


class AddBlock(Operation):
    """Add a chart or the like to a slide, beside what it has."""

    op: Literal["add_block"] = "add_block"
    slide: int
    kind: _BlockName
    content: Line = Field("", description="what it shows")

    def apply(self, editor: Editor) -> None:
        planned = editor.planned_slide(self.slide)
        check_has_content(planned)
        form = form_named(self.kind).choice.name
        instruction = join_nonempty(f"Add a block of the kind {form}", self.content, by=": ")
        if planned.forms and (changed := with_forms(planned, [*planned.forms, form], instruction)):
            editor.update(changed)
            return
        editor.insert(new_slide(form, self.content or planned.title, self.content, editor.labels), self.slide)
        warning = Phrase(
            "Slide {number} has no room for a further block, so the {kind} stands on a new slide after it.",
            number=self.slide,
            kind=KIND_NAMES[form],
        )
        editor.warn(warning)


class RemoveBlock(Operation):
    """Take one of a slide's several blocks off it, or the picture off a cover or section."""

    op: Literal["remove_block"] = "remove_block"
    slide: int
    kind: _BlockName

    def apply(self, editor: Editor) -> None:
        planned = editor.planned_slide(self.slide)
        if isinstance(planned.slide, Cover | Section) and self.kind == "picture":
            editor.update(planned.copy_with(slide=planned.slide.copy_with(picture=None), picture="", user_picture=None))
            return
        if isinstance(planned.slide, ImportedSlide) and (
            changed := without_only(planned.slide, form_named(self.kind).kind)
        ):
            editor.update(planned.copy_with(slide=changed))
            return
        index = _index_of(self.kind, planned.forms)
        if index is None or len(planned.forms) == 1:
            raise UnclearChange(Phrase("Which part of slide {number} should go?", number=self.slide))
        removed = planned.old_blocks[index]
        remaining = planned.showing([*planned.forms[:index], *planned.forms[index + 1 :]], planned.arrangement)
        if planned.slide is None or planned.instruction:
            editor.update(with_instruction(remaining, f"Leave out its {self.kind}", keeps_exhibits=True))
            return
        blocks = [block for block in blocks_of(planned.slide) if block != removed] or blocks_of(planned.slide)[:1]
        editor.update(with_changed_slide(planned, with_blocks(planned.slide, blocks)))


class Arrange(Operation):
    """Rearrange the blocks within one slide. Side by side is abreast."""

    op: Literal["arrange"] = "arrange"
    slide: int
    arrangement: Arrangement
    first: int = Field(1, description="which of its blocks is to come first")

    def apply(self, editor: Editor) -> None:
        planned = editor.planned_slide(self.slide)
        if planned.is_imported:
            editor.update(for_redesign(planned, f"Use the arrangement {self.arrangement}"))
            return
        order = sorted(range(len(planned.forms)), key=lambda index: index != self.first - 1)
        arranged = planned.showing([planned.forms[index] for index in order], self.arrangement) if order else planned
        if not order or arranged.arrangement != self.arrangement:
            raise UnclearChange(
                Phrase("What slide {number} holds cannot be arranged like that. What should go?", number=self.slide)
            )
        if planned.slide and not planned.instruction:
            blocks = blocks_of(planned.slide)
            arranged = planned.with_slide(with_blocks(planned.slide, [blocks[i] for i in order], self.arrangement))
        editor.update(arranged)


class Merge(Operation):
    """Make one slide of several, or put two slides side by side."""

    op: Literal["merge"] = "merge"
    slides: list[int] = Field(min_length=2, max_length=_MAX_MERGED)
    side_by_side: bool = False

    def apply(self, editor: Editor) -> None:
        numbers = list(dict.fromkeys(self.slides))
        first, *others = [editor.planned_slide(number) for number in numbers]
        if not others:
            raise UnclearChange(Phrase("Which slide do you mean?"))
        for planned in [first, *others]:
            check_has_content(planned)
            if planned.is_imported:
                raise UnclearChange(Phrase("Imported slides can be merged once they are redesigned. Shall I do that?"))
        merged = self._merged(first, others)
        if merged is None:
            merged = self._merged(_with_only_its_main_block(first), list(map(_with_only_its_main_block, others)))
            editor.warnings.append(Phrase("The merged slide shows only each slide's main chart, table or diagram."))
        if merged is None:
            raise UnclearChange(
                Phrase("One slide cannot hold all of their charts, tables and diagrams. Which should go?")
            )
        if _has_words([first, *others]) and merged.forms and not _has_words([merged]):
            editor.warnings.append(Phrase("The merged slide's remarks are now in its last line and its notes."))
        editor.update(merged)
        for number in numbers[1:]:
            editor.delete(number)
        new_ids = {planned.id: first.id for planned in others}
        for planned in editor.all_slides():
            if isinstance(planned.slide, BlockSlide):
                editor.update(planned.copy_with(slide=_with_links_moved(planned.slide, new_ids)))

    def _merged(self, first: PlannedSlide, others: list[PlannedSlide]) -> PlannedSlide | None:
        """Its writer gives it one title and works the words together. Code carries every exhibit over, if they fit."""
        slides = [first, *others]
        written = [slide for planned in slides for slide in planned.old_slides]
        unwritten_points = [f"{planned.title}: {planned.point}" for planned in others if planned.slide is None]
        merged = first.copy_with(
            slide=written[0] if written else None,
            merged=written[1:],
            passages=[passage for planned in slides for passage in planned.passages],
            title_fixed=False,
        )
        instruction = join_nonempty(
            "Merge the slides into one. Its title is the one conclusion that follows from them all, not their titles "
            "joined. Keep each one's main finding and its figure on the slide, in the takeaway if it has no other "
            "place, and the rest in the notes",
            *unwritten_points,
            *(planned.instruction for planned in others),
            by="; ",
        )
        for forms in self._forms_to_try(slides):
            if not forms:  # Neither a conclusion nor a full picture has blocks.
                return with_instruction(merged, instruction)
            wishes: list[Arrangement | None] = ["abreast"] if self.side_by_side else [None, "abreast"]
            for wish in wishes:
                changed = with_forms(merged, forms, instruction, wish)
                if changed and _is_readable(changed):
                    return changed
        return None

    def _forms_to_try(self, slides: list[PlannedSlide]) -> list[list[str]]:
        """From the fullest to the sparest. Each has all the exhibits."""
        forms = [form for planned in slides for form in planned.forms]
        forms += ["picture" for planned in slides if planned.kind == "full_picture"]
        exhibits = [form for form in forms if form_named(form).kind not in WORD_KINDS]
        main_forms = [planned.forms[0] for planned in slides if planned.forms]
        if not exhibits:
            return [main_forms, ["points"] * len(slides)] if self.side_by_side else [main_forms[:1]]
        candidates = [[*exhibits, "points"], exhibits] if _has_words(slides) else [exhibits]
        main_forms_suffice = all(main_forms.count(form) >= exhibits.count(form) for form in exhibits)
        return [main_forms, *candidates] if self.side_by_side and main_forms_suffice else candidates


def _has_words(slides: list[PlannedSlide]) -> bool:
    kinds = [form_named(form).kind for planned in slides for form in planned.forms]
    return any(kind in WORD_KINDS for kind in kinds) or any(not planned.forms for planned in slides)


def _is_readable(merged: PlannedSlide) -> bool:
    """An exhibit was written for a slide of its own. A narrow place takes no chart, and no more than its limit."""
    places = places_of(merged.arrangement, len(merged.forms)) or ()
    for block, place in zip(merged.old_blocks, places, strict=True):
        if block is None or not is_exhibit(block) or place in _ROOMY_PLACES:
            continue
        if block.kind == "chart" or len(block.entries) > block.limits[place].most:
            return False
    return True


def _with_only_its_main_block(planned: PlannedSlide) -> PlannedSlide:
    """What the others show is handed to the writer as words."""
    if planned.slide is None or len(planned.forms) < 2:
        return planned
    main, *others = blocks_of(planned.slide)
    in_words = f"Also give the main finding of this, in a point or the takeaway: {' | '.join(map(content_of, others))}"
    trimmed = with_instruction(planned.with_slide(with_blocks(planned.slide, [main])), in_words, keeps_exhibits=True)
    return trimmed.copy_with(forms=[*trimmed.forms, "points"])


def _with_links_moved(slide: BlockSlide, new_ids: Mapping[str, str]) -> BlockSlide:
    blocks = [block.linking_to(new_ids) if isinstance(block, SummaryBlock) else block for block in slide.blocks]
    return slide.copy_with(blocks=blocks)


def _index_of(name: str, forms: Sequence[str]) -> int | None:
    """The last block that has this form; or else the last of its kind, so that "chart" finds a pie."""
    exact = [index for index, form in enumerate(forms) if form == name]
    of_its_kind = [index for index, form in enumerate(forms) if form_named(form).kind == form_named(name).kind]
    return max(exact or of_its_kind, default=None)
