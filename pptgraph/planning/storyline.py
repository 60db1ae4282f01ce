"""What the model plans: the storyline of a deck, and the outline of each chapter.

The fields' descriptions go into prompts as they stand.
"""

from typing import Any

from pydantic import Field, model_validator

from pptgraph.deck.arrangements import MAX_BLOCKS, Arrangement
from pptgraph.models import FrozenModel
from pptgraph.roles import Key
from pptgraph.text import Line

# The summary's panel holds no more.
_MAX_DECISIONS = 3


class Chapter(FrozenModel):
    title: Line = Field(min_length=1, description="1 to 4 words, with no numbering")
    point: Line = Field(min_length=1, description="the claim that the chapter proves, in at most 16 words")
    covers: Line = Field("", description="each thing that it alone must show, caveats too, in 2 to 4 words each")
    slides: int = Field(description="its share of the content slides")
    sources: list[int] = Field([], description="the numbers of up to 4 sources that support it; empty if none does")
    asks: list[int] = Field([], description="the numbers of the user's asks that it answers")
    search: Line = Field("", description="3 to 6 words that would find its evidence, in the sources' language")
    appendix: bool = Field(False, description="true only for a last chapter of reference material that the user wants")


class Storyline(FrozenModel):
    """The deck's argument, as chapters that each prove one point."""

    title: Line = Field(min_length=1, description="the deck's title, at most 9 words")
    subtitle: Line = Field(description="what the audience will get, at most 12 words")
    chapters: list[Chapter] = Field(min_length=1)
    conclusion: Line = Field(min_length=1, description="the one thing to remember, in at most 12 words")
    decisions: list[Line] = Field(
        [],
        max_length=_MAX_DECISIONS,
        description="the 1 to 3 single actions that the audience is asked to approve, the weightiest first; or empty",
    )
    cannot_draw: Line = Field("", description="the user's exact words for anything that a slide cannot have, or ''")

    @model_validator(mode="before")
    @classmethod
    def _read_a_lone_decision(cls, data: Any) -> Any:
        """An earlier release stored all the decisions as one text."""
        if not isinstance(data, dict) or "decision" not in data:
            return data
        fields = dict(data)
        decision = fields.pop("decision")
        return {"decisions": [decision] if decision else []} | fields

    @property
    def numbered_decisions(self) -> str:
        return "; ".join(f"({number}) {decision}" for number, decision in enumerate(self.decisions, 1))

    @property
    def last_spoken_chapter(self) -> int:
        """The index of the last one before any appendix."""
        return max((index for index, chapter in enumerate(self.chapters) if not chapter.appendix), default=0)


class StoredStoryline(Storyline):
    """A storyline with the ids of the passages that the model was shown, which a chapter's `sources` count from 1."""

    passages: list[str]


class SlideSketch(FrozenModel):
    title: Line = Field(min_length=1, description="the finding as one sentence of at most 12 words")
    point: Line = Field(description="the facts or steps that the slide will show, in one sentence")
    kind: Key = Field(description="the main block")
    beside: list[Key] = Field([], max_length=MAX_BLOCKS - 1, description="the other blocks, if any")
    arrangement: Arrangement = "single"
    sources: list[int] = Field([], description="the numbers of the sources that support it")
    to_calculate: Line = Field("", description="what it needs from the user's tables that no source has; usually ''")
    picture: Line = Field("", description="for a picture, the scene to show, with no text in it; otherwise ''")


class ChapterOutline(FrozenModel):
    slides: list[SlideSketch]
