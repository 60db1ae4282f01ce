"""Reading the paragraphs of a box of text, and writing only those that have changed."""

from collections.abc import Sequence
from copy import deepcopy
from dataclasses import dataclass, field

from pptx.opc.package import Part

from pptgraph.deck.imported import ImportedParagraph, carried_origins
from pptgraph.i18n import Phrase
from pptgraph.imported.elements import every, first, leading, made, number, remove
from pptgraph.imported.inheritance import TextFrame, level_of
from pptgraph.imported.lettering import Letterer
from pptgraph.imported.marks import BREAK, Marks, lines_at_breaks
from pptgraph.templates.markup import Element

# In EMU, as in PowerPoint's own masters.
_LEVEL_INDENT = 457_200


def read_paragraphs(body: Element, part: Part) -> list[ImportedParagraph]:
    elements = every(body, "a:p")
    paragraphs = [
        ImportedParagraph(text=text, level=level_of(element), origin=index)
        for index, (element, text) in enumerate(zip(elements, Marks(elements, part).texts, strict=True))
    ]
    return [paragraph for paragraph in paragraphs if paragraph.text]


def read_lines(body: Element, part: Part, between: str = "\n") -> str:
    """The whole text, as of a cell, with `between` between its paragraphs."""
    return between.join(paragraph.text.replace("\n", BREAK) for paragraph in read_paragraphs(body, part))


@dataclass
class Writer:
    """Writes text in one language, and collects the warnings."""

    language: str
    warnings: list[Phrase] = field(default_factory=list)

    def write(self, frame: TextFrame, part: Part, wanted: Sequence[ImportedParagraph]) -> dict[int, range]:
        """Returns where each old paragraph that is left now stands, together with the new ones that follow it."""
        if not frame.paragraphs:
            frame.body.append(made("a:p"))
        elements = frame.paragraphs
        originals = deepcopy(elements)
        old = {paragraph.origin or 0: paragraph for paragraph in read_paragraphs(frame.body, part)}
        letterer = Letterer(frame, Marks(originals, part), self.language, self.warnings)

        written = elements[: min(old, default=0)]
        places: dict[int, range] = {}
        last_origin = None
        for paragraph in (paragraph for paragraph in wanted if paragraph.text):
            origin = paragraph.origin if paragraph.origin in old and paragraph.origin not in places else None
            if origin is None:
                model = _model_for(paragraph.level, last_origin or 0, old)
                element = deepcopy(originals[model])
                spacers = deepcopy(_empty_before(model, old, originals))
            else:
                element, spacers = elements[origin], _empty_before(origin, old, elements)
            if len(written) > min(old, default=0):
                written += spacers
            if origin is None or paragraph.text != old[origin].text:
                letterer.rewrite(element, paragraph.text, origin)
            if level_of(element) != paragraph.level:
                _set_level(element, paragraph.level, originals[_model_for(paragraph.level, last_origin or 0, old)])
            written.append(element)
            if origin is not None:
                places[origin], last_origin = range(len(written) - 1, len(written)), origin
            elif last_origin is not None:
                places[last_origin] = range(places[last_origin].start, len(written))
        written += elements[max(old) + 1 :] if old else []

        remove(frame.body, "a:p")
        frame.body.extend(written or [_emptied(originals[min(old, default=0)])])
        return places

    def write_lines(self, frame: TextFrame, part: Part, text: str) -> dict[int, range]:
        """Write what `read_lines` reads."""
        old = read_paragraphs(frame.body, part)
        lines = [line.replace(BREAK, "\n") for line in text.split("\n") if line.strip()]
        places = carried_origins([paragraph.text for paragraph in old], lines, range(len(old)))
        models = [ImportedParagraph() if place is None else old[place] for place in places]
        return self.write(frame, part, [model.copy_with(text=line) for model, line in zip(models, lines, strict=True)])

    def write_title(self, frame: TextFrame, part: Part, title: str) -> dict[int, range]:
        """A title's breaks part its paragraphs where they did so before."""
        old = read_paragraphs(frame.body, part)
        separators = [mark for paragraph in old for mark in [*[BREAK] * paragraph.text.count("\n"), "\n"]][:-1]
        text, *later_lines = lines_at_breaks(title)
        for index, line in enumerate(later_lines):
            text += (separators[index] if index < len(separators) else BREAK) + line
        return self.write_lines(frame, part, text)


def _model_for(level: int, near: int, old: dict[int, ImportedParagraph]) -> int:
    """The index of the nearest paragraph at this level, or at the level nearest to it."""
    return min(old, key=lambda index: (abs(old[index].level - level), abs(index - near)), default=0)


def _empty_before(index: int, old: dict[int, ImportedParagraph], elements: list[Element]) -> list[Element]:
    """The empty paragraphs that set this one apart from the one before."""
    previous = max((other for other in old if other < index), default=index)
    return elements[previous + 1 : index]


def _set_level(paragraph: Element, level: int, model: Element) -> None:
    """Take on the indent, bullet and size of a paragraph at that level, or else those that the level inherits."""
    is_alike = level_of(model) == level
    if is_alike:
        remove(paragraph, "a:pPr")
        paragraph[:0] = deepcopy(every(model, "a:pPr"))
        size = first(model, "a:r/a:rPr/@sz")
        for style in every(paragraph, "a:r/a:rPr"):
            style.attrib.pop("sz", None)
            style.attrib.update({"sz": size} if size else {})
        return
    steps = level - level_of(paragraph)
    properties = leading(paragraph, "a:pPr")
    properties.set("lvl", str(level))
    if margin := properties.get("marL"):
        properties.set("marL", str(max(0, round(number(margin)) + steps * _LEVEL_INDENT)))


def _emptied(paragraph: Element) -> Element:
    remove(paragraph, "*[not(self::a:pPr or self::a:endParaRPr)]")
    return paragraph
