"""The replies that plan a deck: its storyline, and a chapter's outline."""

from typing import Any

from pptgraph.planning.budget import SlideBudget
from pptgraph.planning.menu import can_stand_beside
from pptgraph.planning.storyline import ChapterOutline, Storyline
from pptgraph.replies.schema import Reply, check_count, check_language
from pptgraph.replies.strict import object_schema, strict_schema, without_fields
from pptgraph.replies.wording import with_rich_text


def needed_for_outlines(is_quick: bool) -> list[str]:
    """The fields of a storyline that a chapter's outline is shown. A quick one has the topic for a title."""
    return ["chapters", "decisions"] if is_quick else ["title", "chapters", "decisions"]


def storyline_reply(
    budget: SlideBudget, language: str, has_asks: bool = False, is_quick: bool = False
) -> Reply[Storyline]:
    """A storyline in this language, whose chapters' shares are made to add up to the budget.

    It begins with what the chapters' outlines need, so that they need not wait for the rest.
    """
    fewest, most = budget.chapter_range
    schema = strict_schema(Storyline)
    schema = object_schema(dict.fromkeys(needed_for_outlines(is_quick)) | schema["properties"])
    chapters_field = schema["properties"]["chapters"]
    chapters_field |= {"minItems": fewest, "maxItems": most}
    if not has_asks:
        chapters_field["items"] = without_fields(chapters_field["items"], ["asks"])
    if is_quick:
        chapters_field["items"] = without_fields(chapters_field["items"], ["covers"])

    def parse(data: Any) -> Storyline:
        storyline = with_rich_text(Storyline.model_validate(data))
        check_count("chapters", len(storyline.chapters), fewest, most)
        check_language(storyline.conclusion + "".join(chapter.point for chapter in storyline.chapters), language)
        return budget.share_out(storyline)

    return Reply(Storyline.__name__, schema, parse)


def outline_reply(
    count: int, kinds: list[str], has_one_block: bool = False, has_tables: bool = False
) -> Reply[ChapterOutline]:
    """Exactly this many slides, each of blocks that have these names."""
    schema = strict_schema(ChapterOutline)
    slides_field = schema["properties"]["slides"]
    slides_field |= {"minItems": count, "maxItems": count}
    slides_field["items"]["properties"]["kind"]["enum"] = kinds
    slides_field["items"]["properties"]["beside"]["items"]["enum"] = [kind for kind in kinds if can_stand_beside(kind)]
    if has_one_block:
        slides_field["items"] = without_fields(slides_field["items"], ["beside", "arrangement"])
    if not has_tables:
        slides_field["items"] = without_fields(slides_field["items"], ["to_calculate"])
    if "picture" not in kinds:
        slides_field["items"] = without_fields(slides_field["items"], ["picture"])
    has_objected_to_a_title = False

    def parse(data: Any) -> ChapterOutline:
        nonlocal has_objected_to_a_title
        slides = with_rich_text(ChapterOutline.model_validate(data)).slides[:count]
        check_count("slides", len(slides), count, count)
        for slide in slides:
            for kind in [slide.kind, *slide.beside]:
                if kind not in kinds and kind != "chart":
                    raise ValueError(f"kind {kind!r} is not one of {', '.join(kinds)}")
        # A repeated title is worth one more call, but not the deck.
        if len({slide.title for slide in slides}) < count and not has_objected_to_a_title:
            has_objected_to_a_title = True
            raise ValueError("two slides have the same title")
        return ChapterOutline(slides=slides)

    return Reply(ChapterOutline.__name__, schema, parse)
