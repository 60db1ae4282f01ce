"""Builds the slides for a draft's body: one, if all of it fits."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from pptgraph.deck.base_slide import BaseSlide
from pptgraph.deck.slides import Bullets, Chart, Closing, FullPicture, PictureText, Quote, Section
from pptgraph.outline.bullets import group_under_labels
from pptgraph.outline.drafts import (
    ColumnBreak,
    CommonFields,
    Content,
    Draft,
    Entry,
    Fence,
    Grid,
    Hint,
    Illustration,
    Thing,
)
from pptgraph.outline.hints import KIND_BY_HINT
from pptgraph.outline.inline import parse_entry
from pptgraph.outline.list_blocks import LIST_BUILDERS, as_items
from pptgraph.outline.packing import Piece, pack
from pptgraph.outline.part_blocks import BlockChooser
from pptgraph.outline.parts import Part, divide, give_out_hints, with_labels_and_explanations
from pptgraph.outline.table_blocks import lost_header_warnings
from pptgraph.outline.tables import FORMS, has_several_units, suits_a_chart
from pptgraph.parts import Bullet
from pptgraph.text import join_nonempty

_MAX_ITEMS_BESIDE_A_CHART = 4
# "“Less is more” — Mies"
_QUOTE_WITH_AUTHOR = re.compile(r'["“].+["”] ?[—–-]+ ?\S.*')
# "— Mies"
_AUTHOR_LINE = re.compile(r"(?:[—–]+|--)\s*(?P<author>.+)")
# These hints ask for a whole slide, which a part may suit and yet not become.
_WHOLE_SLIDE_HINTS = ("agenda", "closing", "sources", "full_picture")
_PARAGRAPH_HINTS = (Hint("hero"), Hint("callout"), Hint("quote"))


class Body(NamedTuple):
    """At least one slide, and the hints that none of them follows."""

    slides: list[BaseSlide]
    unsuited_hints: list[str]


def build_body(draft: Draft, common: CommonFields, language: str) -> Body:
    """Return slides that together hold every word of the body. Notes and warnings are added to the draft."""
    things = draft.things
    if not draft.has_body and draft.quotes and "callout" in draft.hints:
        things = [*things, parse_entry(common.takeaway)]
        common = common._replace(takeaway="")
    elif not draft.has_body:
        slide = _slide_without_body(draft, common)
        return Body([slide], [hint for hint in draft.hints if hint != slide.kind])

    if subtitle := _opening_line(things):
        common = common._replace(subtitle=subtitle.full_text)
        things = [thing for thing in things if thing is not subtitle]
    chooser = BlockChooser(common, language)
    parts, unsuited_hints = give_out_hints(divide(_with_backdrops_placed(things), language, draft), chooser.suits)
    parts = with_labels_and_explanations(parts)
    if whole_body := _slide_of_format_1(parts, chooser, common):
        slides = [whole_body]
    else:
        pieces = [Piece(chooser.forms_of(part), part.label, part.is_column, part.is_remark) for part in parts]
        slides = pack(pieces, common)
    for table in (part for part in parts if part.rows and part.hint in ("actions", "gantt")):
        draft.warnings.extend(lost_header_warnings(table.rows, chooser.forms_of(table)[0]))
    unsuited_hints += [part.hint for part in parts if part.hint in _WHOLE_SLIDE_HINTS and part.hint != slides[0].kind]
    return Body(slides, unsuited_hints)


def _opening_line(things: list[Thing]) -> Entry | None:
    """A short first paragraph is the subtitle, if there is a list, a table, a fence or a column for it to introduce."""
    entries = [thing for thing in things if isinstance(thing, Entry)]
    if not entries or entries[0].is_list_item or not entries[0].is_one_line:
        return None
    line = entries[0]
    if sum(isinstance(thing, Content) for thing in things) == 1:
        return None
    if group_under_labels(entries)[0] is not line or _has_its_own_hint(line, things):
        return None
    first, *others = [thing for thing in things if not isinstance(thing, Hint | Illustration)]
    if first is line:
        return line if _introduces(others) else None
    # A line under a lone table is its caption, which stands over it too.
    is_under_a_table = isinstance(first, Grid) and others == entries and (len(others) == 1 or suits_a_chart(first.rows))
    return line if is_under_a_table else None


def _introduces(following: Sequence[Thing]) -> bool:
    """Whether a line over these things speaks of them all, and not only of the first."""
    if following and isinstance(following[0], ColumnBreak):
        # Slidev marks only where the second column begins.
        return sum(isinstance(thing, ColumnBreak) for thing in following) > 1
    if sum(isinstance(thing, Grid) for thing in following) > 1 and isinstance(following[0], Grid):
        return False
    has_list = any(isinstance(thing, Entry) and thing.is_list_item for thing in following)
    return has_list or any(isinstance(thing, Grid | Fence) for thing in following)


def _has_its_own_hint(paragraph: Entry, things: list[Thing]) -> bool:
    return any(thing is paragraph and before in _PARAGRAPH_HINTS for before, thing in pairwise(things))


def _with_backdrops_placed(things: list[Thing]) -> list[Thing]:
    """A picture that Marp would have behind one side of the slide becomes the first or the last thing."""

    def side(thing: Thing) -> int:
        return {"left": -1, "right": 1}.get(thing.backdrop, 0) if isinstance(thing, Illustration) else 0

    return sorted(things, key=side)


def _slide_of_format_1(parts: list[Part], chooser: BlockChooser, common: CommonFields) -> BaseSlide | None:
    """The one slide for a text, or for a chart or a picture with the text beside it. None for any other body."""
    texts = [part for part in parts if part.entries]
    others = [part for part in parts if not part.entries]
    if len(others) > 1 or any(part.label or part.is_column for part in parts):
        return None
    if not others:
        is_older_kind = len(texts) == 1 and KIND_BY_HINT.get(texts[0].hint) not in LIST_BUILDERS
        return chooser.text_slide(texts[0].entries, texts[0].hint) if is_older_kind else None
    if any(text.hint for text in texts):
        return None
    entries = group_under_labels([entry for text in texts for entry in text.entries])
    (main,) = others
    is_older_chart = (
        main.rows and main.hint in ("", "chart", *FORMS) and not has_several_units(main.rows, chooser.language)
    )
    if is_older_chart and len(entries) <= _MAX_ITEMS_BESIDE_A_CHART:
        slide = chooser.table_slide(main.rows, main.hint)
        return slide.copy_with(items=as_items(entries)) if isinstance(slide, Chart) else None
    return _picture_slide(main, entries, common) if len(main.pictures) == 1 else None


def _picture_slide(part: Part, entries: list[Entry], common: CommonFields) -> BaseSlide | None:
    picture, caption, backdrop = part.pictures[0]
    if (part.hint == "full_picture" or (backdrop == "whole" and not part.hint)) and len(entries) <= 1:
        text = join_nonempty(*(entry.text_with_points for entry in entries), caption, by=" · ")
        return FullPicture(**common._asdict(), picture=picture, text=text)
    if caption or backdrop:
        return None
    return PictureText(**common._asdict(), picture=picture, items=as_items(entries))


def _slide_without_body(draft: Draft, common: CommonFields) -> BaseSlide:
    if "closing" in draft.hints:
        return Closing(**common._asdict())
    if not draft.quotes:
        return Section(**common._asdict())
    # A block quote is a takeaway only under a body. Here it is the body.
    return _quote_slide(draft.quotes, common._replace(takeaway=""))


def _quote_slide(lines: list[str], common: CommonFields) -> BaseSlide:
    complete_quotes = [line for line in lines if _QUOTE_WITH_AUTHOR.fullmatch(line)]
    if len(complete_quotes) > 1:
        return Bullets(**common._asdict(), items=[Bullet(text=line) for line in lines])
    *first_lines, last_line = lines
    author_line = _AUTHOR_LINE.fullmatch(last_line)
    if first_lines and author_line:
        return Quote(**common._asdict(), text=join_nonempty(*first_lines), author=author_line["author"])
    return Quote(**common._asdict(), text=join_nonempty(*lines))
