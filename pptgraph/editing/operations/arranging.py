"""Operations on which slides the deck has, and on their order."""

from typing import Literal

from pydantic import Field

from pptgraph.editing.editor import Editor
from pptgraph.editing.operations.base import Operation
from pptgraph.editing.slide_changes import KindName, new_slide
from pptgraph.errors import UnclearChange
from pptgraph.i18n import Phrase
from pptgraph.text import Line


class Insert(Operation):
    """Add one new slide."""

    op: Literal["insert"] = "insert"
    after: int = Field(description="the slide that it follows")
    title: Line = ""
    content: Line = Field("", description="what it shows")
    kind: KindName = "cards"
    search: Line = Field("", description="a query, if new facts are needed")

    def apply(self, editor: Editor) -> None:
        from pptgraph.inline_markdown import rich_text_from  # slow to import

        planned = new_slide(self.kind, rich_text_from(self.title or self.content), self.content, editor.labels)
        if not planned.title:
            raise UnclearChange(Phrase("What should the new slide show?"))
        editor.insert(planned.copy_with(search=self.search), self.after)


class Delete(Operation):
    """Remove a whole slide."""

    op: Literal["delete"] = "delete"
    slide: int

    def apply(self, editor: Editor) -> None:
        editor.delete(self.slide)


class Swap(Operation):
    """Exchange two slides."""

    op: Literal["swap"] = "swap"
    slide: int
    other: int

    def apply(self, editor: Editor) -> None:
        editor.swap(self.slide, self.other)

    def repeats(self, earlier: Operation) -> bool:
        return isinstance(earlier, Swap) and {self.slide, self.other} == {earlier.slide, earlier.other}


class MoveAfter(Operation):
    """Put a slide after another."""

    op: Literal["move_after"] = "move_after"
    slide: int
    after: int

    def apply(self, editor: Editor) -> None:
        editor.move_after(self.slide, self.after)


class MoveTo(Operation):
    """Give a slide a new number."""

    op: Literal["move_to"] = "move_to"
    slide: int
    number: int

    def apply(self, editor: Editor) -> None:
        editor.move_to(self.slide, self.number)


class SetAppendix(Operation):
    """Move a slide into the appendix, or out of it."""

    op: Literal["set_appendix"] = "set_appendix"
    slide: int
    appendix: bool = True

    def apply(self, editor: Editor) -> None:
        editor.update(editor.planned_slide(self.slide).copy_with(appendix=self.appendix))
        if self.appendix:
            editor.move_to_the_end(self.slide)
