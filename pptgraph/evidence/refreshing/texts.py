"""A slide as a list of texts that can each be replaced, and the figures in them. Its notes are one text a sentence."""

import re
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from pptgraph.blocks.charts.chart import ChartBlock
from pptgraph.deck.base_slide import BaseSlide
from pptgraph.deck.conversion import blocks_of
from pptgraph.deck.slide_text import DAGGER, shown_content
from pptgraph.evidence.checking.claims import Claim, claims_in, claims_of
from pptgraph.evidence.checking.quotations import sentences_of
from pptgraph.evidence.refreshing.binding import Surroundings
from pptgraph.i18n.slide_labels import SlideLabels
from pptgraph.richtext import prose_only
from pptgraph.roles import Role, Text, TextPath, texts_in
from pptgraph.text import join_nonempty, one_line

NOTES = "notes"
_CLAUSE_END = re.compile(r"[;；，。：]|[,.:](?=\s)| (?:and|while|but|against|from|than) ")
_ENTRY_DEPTH = 4


class Placed(NamedTuple):
    """A claim, whose path may also be that of a sentence of the notes."""

    claim: Claim
    around: Surroundings


def without_our_remark(slide: BaseSlide, labels: SlideLabels) -> BaseSlide:
    """Without the notes' last line that lists their unsupported figures."""
    return slide.copy_with(notes=re.sub(rf"\n+{re.escape(labels.in_notes)}.*", "", slide.notes))


def texts_of(slide: BaseSlide) -> list[Text]:
    spoken = [Text((NOTES, index), one_line(piece), None) for index, piece in enumerate(sentences_of(slide.notes))]
    return [*texts_in(slide), *(text for text in spoken if text.text)]


def with_values(slide: BaseSlide, values: Mapping[TextPath, str | float]) -> BaseSlide:
    """The slide with these texts and numbers at their paths."""
    data = slide.model_dump()
    pieces = sentences_of(slide.notes)
    for path, value in values.items():
        *way, last = path
        if way == [NOTES] and isinstance(last, int):
            pieces[last] = pieces[last].replace(pieces[last].strip(), str(value), 1)
            continue
        container: Any = data
        for step in way:
            container = container[step]
        container[last] = value
    return slide.model_validate(data | {NOTES: "".join(pieces)})


def placed_claims(slide: BaseSlide) -> Iterator[Placed]:
    """Those of a slide that is made of blocks, if it can be. One that has a dagger has no source to follow."""
    texts = {text.path: text for text in texts_of(slide)}
    whole_slide = join_nonempty(slide.title, shown_content(slide))
    claims = claims_of(slide)
    for path, text, _role in texts.values():
        if path[0] == NOTES:
            claims += [claim._replace(path=path) for claim in claims_in(text)]
    for claim in claims:
        labels = _labels_of(claim.path, slide, texts)
        if claim.is_data:
            yield Placed(claim, Surroundings(labels, join_nonempty(labels, claim.wording), whole_slide))
            continue
        prose = prose_only(texts[claim.path].text)
        if prose[claim.figure.end :].lstrip().startswith(DAGGER):
            continue
        clause = _CLAUSE_END.split(prose[: claim.figure.start])[-1] + _CLAUSE_END.split(prose[claim.figure.start :])[0]
        if texts[claim.path].role is Role.FIGURE:
            clause = join_nonempty(clause, labels)
        yield Placed(claim, Surroundings(clause, join_nonempty(claim.wording, labels), whole_slide))


def in_one_entry(path: TextPath, other: TextPath) -> bool:
    return path[:_ENTRY_DEPTH] == other[:_ENTRY_DEPTH]


def _labels_of(path: TextPath, slide: BaseSlide, texts: Mapping[TextPath, Text]) -> str:
    """The other texts of its entry or row."""
    match path:
        case ("blocks", int(index), "series", int(), "values", int(row)):
            block = blocks_of(slide)[index]
            return "".join(block.categories[row : row + 1]) if isinstance(block, ChartBlock) else ""
        case ("blocks", _, _, int(), *_):
            entry = path[:_ENTRY_DEPTH]
        case ("items", int(), *_):
            entry = path[:2]
        case ("blocks", _, "value"):
            entry = path[:2]
        case _:
            return ""
    return join_nonempty(
        *(text.text for other, text in texts.items() if other[: len(entry)] == entry and other != path)
    )
