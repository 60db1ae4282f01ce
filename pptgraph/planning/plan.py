"""The plan: a deck as a list of places, of which some are still to be written.

A new deck and an edit are both a plan, and so share the states that write and render it.
"""

from collections.abc import Sequence
from typing import Any, Self

from pydantic import model_validator

from pptgraph.blocks.base import Block
from pptgraph.blocks.catalogue import BLOCKS, FORMS, form_named
from pptgraph.deck.arrangements import MAX_BLOCKS, Arrangement, seating_for
from pptgraph.deck.base_slide import BaseSlide
from pptgraph.deck.conversion import as_block_slide, blocks_of
from pptgraph.deck.slide_pictures import pictures_of
from pptgraph.deck.slides import Slide
from pptgraph.models import StoredModel
from pptgraph.parts import Picture
from pptgraph.text import Line

# The slides around the content. Their words name each other, so they change together.
FRAME_KINDS = ("cover", "agenda", "section", "sources")
# Kinds that hold the same content, a list of headed points, and so can stand in for each other.
LIST_KINDS = ("cards", "numbered", "bullets")
WORD_KINDS = (*LIST_KINDS, "points", "callout", "quote")
# Code fills these from the other slides.
_ASSEMBLED_KINDS = ("agenda", "sources")
PICTURE_FORMS = {"picture", "pictures"}
# A chart or a picture that is asked for by itself comes with remarks beside it.
_ARRANGEMENTS_WITH_REMARKS: dict[str, Arrangement] = {"chart": "main_side", "picture": "abreast"}


class PlannedSlide(StoredModel):
    """One place in the deck. It is written if it has no `slide` yet, and again if it has an `instruction`."""

    former_names = {
        "own_picture": "user_picture",
        "fixed": "title_fixed",
        "change": "instruction",
        "touched": "user_edited",
    }

    id: str = ""
    kind: str
    """That of its main block, if it has blocks."""
    forms: list[str] = []
    """What each of its blocks is to be, such as "waterfall". `showing` sets these with the kind and the arrangement."""
    arrangement: Arrangement = "single"
    appendix: bool = False
    title: Line = ""
    point: Line = ""
    """The facts or steps that it is to show."""
    chapter: Line = ""
    passages: list[str] = []
    """The ids of the passages that its writer should see first."""
    search: Line = ""
    """A query that would find its evidence."""
    to_calculate: Line = ""
    """What the user's tables are to be asked before it is written."""
    picture: Line = ""
    """The scene of a picture that is still to be made."""
    user_picture: Picture | None = None
    further_pictures: list[Picture] = []
    """The user's other pictures, for a row of them."""
    title_fixed: bool = False
    """The user has typed or approved the title, so its writer may not change it."""
    slide: Slide | None = None
    instruction: Line = ""
    """How the slide is to be rewritten."""
    correction: Line = ""
    """What CHECK found wrong with its `slide`, which is a draft. It is then rewritten for this alone."""
    notes_only: bool = False
    """The instruction is only about the speaker notes."""
    merged: list[Slide] = []
    """The slides whose content is to be worked into this one."""
    keeps_exhibits: bool = False
    """The instruction does not touch the charts, tables and diagrams that it has, so code carries them over."""
    needs_new_data: bool = False
    """The instruction asks for other rows of the user's tables than it shows."""
    language: str = ""
    """The language that it is to be written in, if that is not the deck's."""
    user_edited: bool = False
    """The user has set its words or data, which are therefore never cut."""
    redesign: bool = False
    """Its imported slide is to be rebuilt from blocks. `point` is then the user's wish, and `wished_form` a form."""
    wished_form: str = ""

    @model_validator(mode="before")
    @classmethod
    def _with_forms(cls, data: Any) -> Any:
        """A place that names only its kind, as those of graph state 1 do, gets the blocks that the kind stands for."""
        if not isinstance(data, dict):
            return data
        data = dict(data)
        name = data.pop("chart_form", "") or data.get("kind")
        if data.get("forms") or name not in FORMS | BLOCKS:
            return data
        return data | _seated(*forms_meant_by(name))

    @property
    def needs_writing(self) -> bool:
        if self.instruction or self.correction or self.redesign:
            return True
        return self.slide is None and self.kind not in _ASSEMBLED_KINDS

    @property
    def is_imported(self) -> bool:
        return self.kind == "imported"

    @property
    def draws_on_the_others(self) -> bool:
        return self.kind in ("summary", "closing")

    @property
    def shown_as(self) -> str:
        """The most exact name for it in `KIND_NAMES`."""
        return self.forms[0] if self.forms else self.kind

    @property
    def takes_a_picture(self) -> bool:
        return self.kind == "full_picture" or bool(PICTURE_FORMS.intersection(self.forms))

    @property
    def current_pictures(self) -> list[Picture]:
        """The pictures that the slide has, unless a new one is made for it."""
        old_pictures = [picture for slide in self.old_slides for picture in pictures_of(slide)]
        return [self.user_picture, *self.further_pictures, *old_pictures[1:]] if self.user_picture else old_pictures

    @property
    def old_slides(self) -> list[Slide]:
        """What it shows so far: its own slide, and those that are merged into it."""
        return [self.slide, *self.merged] if self.slide else []

    @property
    def old_blocks(self) -> list[Block | None]:
        """For each of its forms, the block of the same kind that it continues, if there is one."""
        unclaimed = [block for slide in self.old_slides for block in blocks_of(slide)]
        continued = []
        for form in self.forms:
            block = next((block for block in unclaimed if type(block) is form_named(form).block), None)
            if block is not None:
                unclaimed.remove(block)
            continued.append(block)
        return continued

    def showing(self, forms: Sequence[str], wish: Arrangement | None = None) -> Self:
        """The place with these blocks, as the wished arrangement or another admits them. The last may have no room."""
        return self.copy_with(**_seated(forms, wish))

    def as_kind(self, name: str) -> Self:
        """The place with what this one name of `KIND_NAMES` stands for."""
        return self.copy_with(kind=name, forms=[], arrangement="single")

    def with_slide(self, slide: BaseSlide) -> Self:
        """The place with this slide, and with the forms of its blocks."""
        block_slide = as_block_slide(slide)
        if block_slide is None:
            return self.as_kind(slide.kind).copy_with(slide=slide)
        forms = [block.choice.name for block in block_slide.blocks]
        return self.copy_with(slide=slide, kind=block_slide.main_kind, forms=forms, arrangement=block_slide.arrangement)


def forms_meant_by(name: str) -> tuple[list[str], Arrangement | None]:
    """The forms and the arrangement of a slide that is asked for by one name."""
    form = form_named(name)
    arrangement = _ARRANGEMENTS_WITH_REMARKS.get(form.kind)
    return ([form.choice.name, "points"], arrangement) if arrangement else ([form.choice.name], None)


def is_exhibit(block: Block) -> bool:
    """Whether it is a chart, table, diagram or the like, and not words that could be put in another way."""
    return block.kind not in WORD_KINDS


def _seated(forms: Sequence[str], wish: Arrangement | None) -> dict[str, Any]:
    for count in range(min(len(forms), MAX_BLOCKS), 0, -1):
        if seating := seating_for([form_named(form).block for form in forms[:count]], wish):
            seated = [forms[index] for index in seating.order]
            return {"kind": form_named(seated[0]).kind, "forms": seated, "arrangement": seating.arrangement}
    # Only remarks or a callout, which are not made to stand alone.
    return {"kind": "cards", "forms": ["cards"], "arrangement": "single"}


def place_for(slide: BaseSlide) -> PlannedSlide:
    """The place of a slide that is already written."""
    place = PlannedSlide(
        id=slide.id, kind=slide.main_kind, title=slide.title, chapter=slide.chapter, appendix=slide.appendix
    )
    return place.with_slide(slide)


def plan_of(slides: Sequence[Slide]) -> list[PlannedSlide]:
    """A finished deck as a plan with nothing to write."""
    return [place_for(slide) for slide in slides]
