"""Operations on how a slide shows its content."""

from typing import Literal

from pydantic import Field

from pptgraph.blocks.catalogue import FORMS, form_named
from pptgraph.deck.conversion import blocks_of
from pptgraph.deck.imported import ImportedSlide
from pptgraph.deck.rearranging import with_block_replaced
from pptgraph.editing.editor import Editor
from pptgraph.editing.imported_slides import for_redesign
from pptgraph.editing.operations.base import Operation
from pptgraph.editing.slide_changes import ContentName, with_forms, with_instruction, with_kind
from pptgraph.errors import UnclearChange
from pptgraph.i18n import Phrase
from pptgraph.planning.plan import PlannedSlide, is_exhibit
from pptgraph.richtext import plain
from pptgraph.text import Line

# These need other values than the other forms of their block have.
_FORMS_WITH_THEIR_OWN_DATA = ("waterfall", "combo", "bubble")


class ChangeKind(Operation):
    """Show a slide's main block in another way. Big figures, such as KPIs, are the kind numbers."""

    op: Literal["change_kind"] = "change_kind"
    slide: int
    kind: ContentName

    def apply(self, editor: Editor) -> None:
        planned = editor.planned_slide(self.slide)
        changed = self._changed(planned)
        if changed == planned and planned.slide:
            editor.warn(Phrase("Slide {number} already has that form.", number=self.slide))
        editor.update(changed)

    def _changed(self, planned: PlannedSlide) -> PlannedSlide:
        if self.kind == planned.kind and self.kind in ("chart", "share"):  # It names no particular form.
            return planned
        if self.kind not in FORMS or not planned.forms:
            return with_kind(planned, self.kind)
        kinds = [form_named(form).kind for form in planned.forms]
        new_kind = form_named(self.kind).kind
        index = kinds.index(new_kind) if new_kind in kinds else 0
        forms = [*planned.forms[:index], self.kind, *planned.forms[index + 1 :]]
        if forms == planned.forms:
            return planned
        if new_kind in kinds:
            return self._with_other_form(planned.copy_with(forms=forms), index)
        instruction = f"Show the content of its {planned.forms[index]} as the kind {self.kind}"
        beside_its_neighbours = with_forms(planned, forms, instruction) if len(forms) > 1 else None
        return beside_its_neighbours or with_kind(planned, self.kind)

    def _with_other_form(self, planned: PlannedSlide, index: int) -> PlannedSlide:
        """A chart or the like keeps its data, so it needs no writer."""
        block = planned.old_blocks[index]
        if planned.slide is None or block is None or block not in blocks_of(planned.slide) or not is_exhibit(block):
            return planned
        if {self.kind, block.choice.name}.intersection(_FORMS_WITH_THEIR_OWN_DATA):
            instruction = f"Show its {block.choice.name} as the kind {self.kind}"
            return with_instruction(planned, instruction).copy_with(needs_new_data=True)
        changed = block.copy_with(**form_named(self.kind).choice.preset)
        position = blocks_of(planned.slide).index(block)
        return planned.copy_with(slide=with_block_replaced(planned.slide, position, changed))


class Redesign(Operation):
    """Rebuild an imported slide from our own blocks, with all its words, figures and pictures."""

    op: Literal["redesign"] = "redesign"
    slide: int = Field(description="0 for every slide")
    wish: Line = Field("", description="what the user says of how it should be laid out; usually ''")

    def apply(self, editor: Editor) -> None:
        slides = [editor.planned_slide(self.slide)] if self.slide else editor.all_slides()
        imported = [planned for planned in slides if planned.is_imported]
        if not imported:
            raise UnclearChange(Phrase("That is already built from my own blocks. How should it look instead?"))
        for planned in imported:
            editor.update(for_redesign(planned, self.wish))


class SetPicture(Operation):
    """Give a slide a picture, or another one."""

    op: Literal["set_picture"] = "set_picture"
    slide: int
    scene: Line = Field("", description="what it shows, or an attached file's name")

    def apply(self, editor: Editor) -> None:
        planned = editor.planned_slide(self.slide)
        if isinstance(planned.slide, ImportedSlide):
            if not planned.slide.pictures:
                raise UnclearChange(
                    Phrase("Slide {number} has no picture to replace. Shall I redesign it first?", number=self.slide)
                )
        elif not planned.takes_a_picture and planned.kind not in ("cover", "section"):
            has_exhibit = any(block is not None and is_exhibit(block) for block in planned.old_blocks)
            with_both = with_forms(planned, [*planned.forms, "picture"], "Add a picture") if has_exhibit else None
            planned = with_both or with_kind(planned, "picture")
        editor.update(planned.copy_with(picture=self.scene or plain(planned.title)))
