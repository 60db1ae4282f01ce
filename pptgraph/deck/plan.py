"""From a slide count and a storyline to a plan with exactly that many slides."""

from dataclasses import dataclass

from pydantic import BaseModel, Field

from pptgraph.deck.slides import KINDS, STRUCTURAL_KINDS, Part
from pptgraph.deck.text import Line, Prose

CONTENT_KINDS = [kind for kind in KINDS if kind not in STRUCTURAL_KINDS]
_SOURCES_FROM, _AGENDA_FROM, _SECTIONS_FROM = 8, 10, 18
# Kinds that hold the same content, a list of headed points, and so can stand in for each other.
_LIST_KINDS = ("cards", "numbered", "bullets")


class Chapter(BaseModel):
    title: Line = Field(min_length=1, description="1 to 4 words, with no numbering")
    point: Line = Field(min_length=1, description="the claim that the chapter proves, in one sentence")
    slides: int = Field(description="its share of the content slides")


class Storyline(BaseModel):
    title: Line = Field(min_length=1, description="the deck's title, at most 9 words")
    subtitle: Line = Field(description="what the audience will get, at most 12 words")
    chapters: list[Chapter] = Field(min_length=1)
    conclusion: Line = Field(min_length=1, description="the one thing to remember, in at most 12 words")
    opening: Prose = Field(min_length=1, description="what the speaker says over the cover: 2 or 3 sentences")


class Sketch(BaseModel):
    title: Line = Field(min_length=1, description="the finding as one sentence of at most 12 words")
    point: Line = Field(description="the facts or steps that the slide will show, in one sentence")
    kind: str = Field(description="the kind that suits that content")
    sources: list[int] = Field([], description="the numbers of the sources that support it")
    picture: Line = Field("", description="for a picture kind, the scene to show, with no text in it; otherwise ''")


class ChapterOutline(BaseModel):
    slides: list[Sketch]


class Planned(Part):
    id: str
    kind: str
    title: Line = ""
    point: Line = ""
    chapter: int | None = None
    sources: list[int] = []
    picture: Line = ""

    @property
    def needs_writing(self) -> bool:
        return self.kind == "closing" or self.kind not in STRUCTURAL_KINDS


@dataclass(frozen=True)
class Budget:
    """How a slide count divides between content and the slides around it."""

    total: int
    has_sources: bool

    @property
    def opening(self) -> list[str]:
        return ["cover"] * (self.total > 1) + ["agenda"] * (self.total >= _AGENDA_FROM)

    @property
    def ending(self) -> list[str]:
        return ["closing"] * (self.total > 2) + ["sources"] * (self.has_sources and self.total >= _SOURCES_FROM)

    @property
    def has_sections(self) -> bool:
        return self.total >= _SECTIONS_FROM

    def content(self, chapters: int) -> int:
        return self.total - len(self.opening + self.ending) - chapters * self.has_sections

    @property
    def chapters(self) -> tuple[int, int]:
        """The fewest and the most."""
        room = self.content(0)
        if self.has_sections:
            return max(3, -(-room // 14)), min(8, 3 + room // 9)
        return (1 if room < 4 else 2 if room < 9 else 3), max(1, min(4, room // 2))

    def shared_out(self, storyline: Storyline) -> Storyline:
        """The storyline with shares that add up, as near to the model's as they can be."""
        chapters = storyline.chapters
        wishes, shares = [min(max(1, chapter.slides), self.total) for chapter in chapters], [1] * len(chapters)
        for _ in range(self.content(len(chapters)) - len(chapters)):
            shares[max(range(len(shares)), key=lambda n: wishes[n] / (shares[n] + 0.5))] += 1
        fitted = [chapter.model_copy(update={"slides": share}) for chapter, share in zip(chapters, shares, strict=True)]
        return storyline.model_copy(update={"chapters": fitted})

    def plan(self, storyline: Storyline, outlines: list[ChapterOutline]) -> list[Planned]:
        rows: list[dict[str, object]] = [{"kind": kind} for kind in self.opening]
        for index, outline in enumerate(outlines):
            rows += [{"kind": "section", "chapter": index}] * self.has_sections
            rows += [sketch.model_dump() | {"chapter": index} for sketch in outline.slides]
        rows += [{"kind": kind, "title": storyline.conclusion * (kind == "closing")} for kind in self.ending]
        return _varied([Planned.model_validate(row | {"id": f"s{n}"}) for n, row in enumerate(rows, 1)])


def _varied(plan: list[Planned]) -> list[Planned]:
    """Chapters are outlined apart, so only here can bullets be held to a third, and a list kind to two running."""
    allowed = sum(slide.kind in CONTENT_KINDS for slide in plan) // 3
    varied: list[Planned] = []
    for slide in plan:
        kinds = [own.kind for own in varied]
        if slide.kind in _LIST_KINDS:
            usable = (
                kind
                for kind in (slide.kind, *_LIST_KINDS)
                if kinds[-2:] != [kind, kind] and (kind != "bullets" or kinds.count(kind) < allowed)
            )
            slide = slide.but(kind=next(usable))
        varied.append(slide)
    return varied
