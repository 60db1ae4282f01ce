"""A whole deck, and its versioned JSON form."""

import json
from collections.abc import Callable, Sequence
from typing import Annotated, Any, Literal, Self

from pydantic import StringConstraints, ValidationError, model_validator
from pydantic_core import ErrorDetails

from pptgraph import limits
from pptgraph.blocks.catalogue import BLOCKS
from pptgraph.deck.base_file import Base
from pptgraph.deck.base_slide import BaseSlide
from pptgraph.deck.conversion import simplest
from pptgraph.deck.imported import ImportedSlide
from pptgraph.deck.slide_pictures import map_picture_places
from pptgraph.deck.slide_text import map_texts, visible_texts
from pptgraph.deck.slides import KINDS, BlockSlide, Cover, Section, Slide
from pptgraph.errors import InputError
from pptgraph.i18n import Phrase
from pptgraph.json_text import without_lone_surrogates
from pptgraph.models import FrozenModel
from pptgraph.parts import Picture, Reference
from pptgraph.richtext import escape, is_styled, plain
from pptgraph.text import Line
from pptgraph.themes.building import PageSize
from pptgraph.themes.design import Brand, Design

# The newest version of deck JSON that this release reads.
FORMAT = 2
# The fields that format 2 added to the kinds of format 1.
_NEWER_FIELDS = {"appendix", "one_page", "presenter", "date"}
LANGUAGE_CODE = r"^[A-Za-z]{2,3}(-[A-Za-z0-9]{2,8}){0,2}$"  # en, zh-CN, zh-Hant-TW
Language = Annotated[str, StringConstraints(pattern=LANGUAGE_CODE)]


class Deck(FrozenModel):
    """A pptgraph deck: its words and data. Positions, sizes and colours come from the theme.

    Format 2 adds slides of blocks, and rich text: <b>, <i>, <code>, <sub>, <sup>, <a href="..."> and <math>.
    """

    format: Literal[1, 2] = 2
    title: Line = ""
    language: Language = "en"
    theme: str = "business"
    design: Design | None = None
    brand: Brand | None = None
    size: PageSize = "16:9"
    slides: list[Slide]
    sources: list[Reference] = []
    base: Base | None = None

    @model_validator(mode="after")
    def _check_cited_sources_exist(self) -> Self:
        source_numbers = {source.number for source in self.sources}
        for number, slide in enumerate(self.slides, 1):
            if unknown := set(slide.cites) - source_numbers:
                raise ValueError(
                    Phrase("slide {number}, cites: there is no source {source}", number=number, source=min(unknown))
                )
        return self

    def with_pictures(self, change: Callable[[Picture], Picture | None]) -> "Deck":
        """A copy in which each picture is replaced by what `change` returns for it. None removes the picture."""
        slides = [
            map_picture_places(slide, lambda picture: change(picture) if picture else None) for slide in self.slides
        ]
        brand = self.brand.copy_with(logo=change(self.brand.logo)) if self.brand and self.brand.logo else self.brand
        return self.copy_with(slides=slides, brand=brand)

    def to_json(self) -> str:
        """The deck as the JSON that `deck_from_json` reads: in format 1, unless it uses something that that lacks."""
        slides = [simplest(slide) for slide in self.slides]
        left_out: dict[str, Any] = {} if self.base else {"base": True}
        if self.size != "16:9" or self.design or self.brand or self.base or any(map(_needs_format_2, slides)):
            return self.copy_with(format=2, slides=slides).model_dump_json(indent=1, exclude=left_out)
        plain_slides = [map_texts(slide, lambda _path, text: plain(text)) for slide in slides]
        newer_fields = {index: _newer_fields(slide) for index, slide in enumerate(slides)}
        left_out |= {"size": True, "design": True, "brand": True, "slides": newer_fields}
        return self.copy_with(format=1, slides=plain_slides).model_dump_json(indent=1, exclude=left_out)


def _newer_fields(slide: BaseSlide) -> set[str]:
    return _NEWER_FIELDS | {"picture"} if isinstance(slide, Cover | Section) else _NEWER_FIELDS


def _needs_format_2(slide: BaseSlide) -> bool:
    if isinstance(slide, BlockSlide | ImportedSlide):
        return True
    if slide.model_dump(include=_newer_fields(slide), exclude_defaults=True):
        return True
    return any(map(is_styled, visible_texts(slide).values()))


def deck_from_json(text: str) -> Deck:
    """The deck in this JSON text. Raises InputError, naming the slide and the field, if it is not a valid deck."""
    data = _parse_json(text)
    if isinstance(data, dict):
        _check_format_and_size(data)
    try:
        deck = Deck.model_validate(data)
    except ValidationError as error:
        raise InputError(describe_first_problem(error)) from None
    if "format" in deck.model_fields_set and deck.format == FORMAT:
        return deck
    # Format 1 has no rich text, so what looks like a tag in it is shown as it is.
    slides = [
        slide if isinstance(slide, BlockSlide | ImportedSlide) else map_texts(slide, lambda _path, text: escape(text))
        for slide in deck.slides
    ]
    return deck.copy_with(format=FORMAT, slides=slides)


def _parse_json(text: str) -> object:
    try:
        return json.loads(without_lone_surrogates(text))
    except json.JSONDecodeError as error:
        message = Phrase(
            "not valid JSON at line {line}, column {column}: {problem}",
            line=error.lineno,
            column=error.colno,
            problem=error.msg,
        )
        raise InputError(message) from None
    except (RecursionError, ValueError):
        raise InputError(Phrase("its JSON is nested too deeply, or has a number that is too long")) from None


def _check_format_and_size(data: dict[str, Any]) -> None:
    """Refuses what validation would explain badly, or be slow to refuse."""
    version = data.get("format")
    if isinstance(version, int) and version > FORMAT:
        message = Phrase(
            "deck format {version} is newer than this pptgraph reads ({newest}): upgrade pptgraph",
            version=version,
            newest=FORMAT,
        )
        raise InputError(message)
    slides = data.get("slides")
    if isinstance(slides, list):
        limits.check_slide_count(len(slides), limits.RENDERED_SLIDES)


def describe_first_problem(error: ValidationError) -> Phrase:
    """One line that says where the data is first wrong, counting from 1, and how.

    An example is "slide 2, items 1, value: Field required". What pydantic itself says stays in English.
    """
    details = error.errors()[0]
    place = _describe_place(details)
    problem = _describe_problem(details)
    if not place:
        return Phrase("{problem}", problem=problem)
    return Phrase("{place}: {problem}", place=place, problem=problem)


def first_problem(error: ValidationError) -> str:
    """What `describe_first_problem` says, in English."""
    return str(describe_first_problem(error))


def _is_about_kind(details: ErrorDetails) -> bool:
    return details["type"].startswith("union_tag")


def _describe_problem(details: ErrorDetails) -> Phrase | str:
    if _is_about_kind(details):
        is_a_block = details["loc"][-2:-1] == ("blocks",)
        return Phrase("must be one of {kinds}", kinds=", ".join(BLOCKS if is_a_block else KINDS))
    match details.get("ctx"):
        case {"error": ValueError(args=[Phrase() as phrase])}:
            return phrase
        case _:
            return details["msg"].removeprefix("Value error, ")


def _describe_place(details: ErrorDetails) -> Phrase | str:
    match details["loc"]:
        case ["slides", int(index), *path_in_slide]:
            # Within a slide, pydantic's path begins with the slide's kind, which is not a field.
            steps = path_in_slide[1:]
            field = _describe_field([*steps, "kind"] if _is_about_kind(details) else steps)
            if not field:
                return Phrase("slide {number}", number=index + 1)
            return Phrase("slide {number}, {field}", number=index + 1, field=field)
        case path:
            return "kind" if _is_about_kind(details) else _describe_field(path)


def _describe_field(path: Sequence[str | int]) -> str:
    """For example, "items 1, value" for the path ("items", 0, "value")."""
    steps = [f" {step + 1}" if isinstance(step, int) else f", {step}" for step in path]
    return "".join(steps).lstrip(", ")
