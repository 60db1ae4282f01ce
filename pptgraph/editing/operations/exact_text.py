"""Operations that put the user's own words on a slide, with no writer."""

import re
from typing import Literal

from pydantic import Field

from pptgraph.deck.imported import ImportedSlide
from pptgraph.deck.slide_text import DAGGER
from pptgraph.editing.editor import Editor
from pptgraph.editing.imported_slides import with_subtitle
from pptgraph.editing.operations.base import Operation
from pptgraph.editing.slide_changes import with_instruction, with_texts_changed, with_title
from pptgraph.errors import UnclearChange
from pptgraph.i18n import Phrase
from pptgraph.planning.plan import FRAME_KINDS, PlannedSlide
from pptgraph.richtext import is_styled, map_between_tags
from pptgraph.text import Line, Prose

# "5" is not found in "25" or "5.5", nor "art" in "start".
_WORD_START = r"(?<![A-Za-z\d])(?!(?<=\d[.,])\d)"
_WORD_END = r"(?![A-Za-z\d]|[.,]\d)"
_NEEDS_A_TITLE = Phrase("A slide needs a title. What should it be?")


class SetText(Operation):
    """Set a text to the user's exact words; "" removes it."""

    op: Literal["set_text"] = "set_text"
    slide: int
    part: Literal["title", "subtitle", "takeaway", "notes", "presenter", "date"]
    text: Prose = ""

    def apply(self, editor: Editor) -> None:
        planned = editor.planned_slide(self.slide)
        if isinstance(planned.slide, ImportedSlide) and self.part not in ("title", "notes"):
            editor.update(self._on_imported(planned, planned.slide))
            return
        if self.part in ("presenter", "date") and planned.kind != "cover":
            raise UnclearChange(Phrase("Only the cover has a presenter and a date. Shall I put it there?"))
        if self.part == "title":
            if not self.text:
                raise UnclearChange(_NEEDS_A_TITLE)
            editor.update(with_title(planned, self.text))
        elif planned.slide:
            slide = planned.slide.copy_with(**{self.part: self.text})
            editor.update(planned.copy_with(slide=slide, user_edited=True))
        else:
            editor.update(self._left_to_the_writer(planned))

    def _on_imported(self, planned: PlannedSlide, slide: ImportedSlide) -> PlannedSlide:
        changed = with_subtitle(slide, self.text) if self.part == "subtitle" else None
        return planned.copy_with(slide=changed, user_edited=True) if changed else self._left_to_the_writer(planned)

    def _left_to_the_writer(self, planned: PlannedSlide) -> PlannedSlide:
        return with_instruction(planned, f"Set the {self.part} to exactly: {self.text}")


class Replace(Operation):
    """Replace exact words; <b> and <i> tags style them."""

    op: Literal["replace"] = "replace"
    slide: int = Field(description="0 for everywhere")
    old: Line
    new: Line = ""

    def apply(self, editor: Editor) -> None:
        if not self.old.strip(DAGGER):
            raise UnclearChange(Phrase("Which words should change?"))
        slides = [editor.planned_slide(self.slide)] if self.slide else editor.all_slides()
        changed = [with_texts_changed(planned, self._replace_in) for planned in slides]
        if changed == slides:
            self._leave_to_the_writer(editor)
            return
        for before, planned in zip(slides, changed, strict=True):
            if before.title and not planned.title:
                raise UnclearChange(_NEEDS_A_TITLE)
            editor.update(planned)
        if self.slide and slides[0].kind == "agenda":
            self._rename_chapters(editor)

    def _replace_in(self, text: str) -> str:
        old = self.old.replace(DAGGER, "")
        start = _WORD_START if old[0].isascii() else ""
        end = _WORD_END if old[-1].isascii() else ""
        pattern = re.compile(start + re.escape(old) + end)
        if is_styled(old):
            return pattern.sub(lambda _: self.new, text)
        return map_between_tags(text, lambda words: pattern.sub(lambda _: self.new, words))

    def _leave_to_the_writer(self, editor: Editor) -> None:
        """The words are not there to the letter, but on one content slide a writer can still tell what is meant."""
        if not self.slide or editor.planned_slide(self.slide).kind in FRAME_KINDS:
            raise UnclearChange(Phrase('I cannot find "{text}" there. Which words should change?', text=self.old))
        editor.update(
            with_instruction(editor.planned_slide(self.slide), f"Change only this: {self.old} becomes {self.new}")
        )

    def _rename_chapters(self, editor: Editor) -> None:
        """The agenda is made from the sections and chapter labels, which would bring the old words back."""
        for planned in editor.all_slides():
            if planned.kind == "section":
                editor.update(with_texts_changed(planned, self._replace_in))
            elif planned.kind != "agenda":
                editor.update(planned.copy_with(chapter=self._replace_in(planned.chapter)))
