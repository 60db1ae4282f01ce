"""Making the runs of a rewritten paragraph: their formatting, links, fields, language and East Asian font."""

from copy import deepcopy

from pptx.opc.constants import RELATIONSHIP_TYPE

from pptgraph.detection import language_of
from pptgraph.i18n import Phrase
from pptgraph.i18n.writing import HAN_SCRIPTS, Writing, writing_of
from pptgraph.imported.elements import every, first, inherited, leading, made, number, put, qualified, remove
from pptgraph.imported.inheritance import TextFrame
from pptgraph.imported.marks import Marks, Piece, Stretch, is_web_address, main_piece, plain_text, stretches_in
from pptgraph.imported.measuring import LEADING
from pptgraph.layout.runs import MONOSPACE_FONT
from pptgraph.templates.markup import Element
from pptgraph.text import has_cjk, has_right_to_left, normalized
from pptgraph.themes.languages import font_for
from pptgraph.themes.model import Font

_AFTER_LINK = ("hlinkMouseOver", "rtl", "extLst")
_AFTER_EAST_ASIAN = ("cs", "sym", "hlinkClick", *_AFTER_LINK)
_ATTRIBUTES_OF_TAGS = {"b": ("b", "1"), "i": ("i", "1"), "sup": ("baseline", "30000"), "sub": ("baseline", "-25000")}


class Letterer:
    """Rewrites the paragraphs that `marks` was read from, and adds to `warnings` what could not be kept."""

    def __init__(self, frame: TextFrame, marks: Marks, language: str, warnings: list[Phrase]) -> None:
        self._frame = frame
        self._marks = marks
        self._language = language
        self._warnings = warnings

    def rewrite(self, paragraph: Element, text: str, origin: int | None) -> None:
        """`origin` is the paragraph's index in the marks, or None if it is only a copy of another's formatting."""
        main = main_piece(paragraph)
        stretches = stretches_in(text)
        old_text = plain_text(paragraph)
        if origin is not None:
            stretches = self._with_lost_marks(stretches, self._marks.stretches[origin])
            # People place text with spaces, tabs and line breaks, which are not in what is edited.
            before, _, after = old_text.partition(old_text.strip())
            stretches = [Stretch(before), *stretches, Stretch("\n" * after.count("\n"))]
        main_style = deepcopy(main.style) if main.style is not None else made("a:rPr")
        remove(main_style, "a:hlinkClick")
        elements = [element for stretch in stretches for element in self._elements(paragraph, stretch, main_style)]
        remove(paragraph, "*[not(self::a:pPr or self::a:endParaRPr)]")
        position = len(every(paragraph, "a:pPr"))
        paragraph[position:position] = elements
        if has_cjk(text) and not has_cjk(old_text):
            self._loosen_lines(paragraph, main_style)
        if has_right_to_left(text) != has_right_to_left(old_text):
            self._set_direction(paragraph, has_right_to_left(text))

    def _with_lost_marks(self, stretches: list[Stretch], old_stretches: list[Stretch]) -> list[Stretch]:
        """A link, field or equation whose mark is gone is known again by its words, or by being all that there is."""
        for old in old_stretches:
            piece = self._marks.pieces.get(old.address)
            is_special = piece is not None and (piece.kind != "r" or piece.is_link)
            if not is_special or any(stretch.address == old.address for stretch in stretches):
                continue
            words = old.text.strip()
            found = [index for index, new in enumerate(stretches) if not new.address and words in new.text]
            if found:
                stretch = stretches[found[0]]
                before, _, after = stretch.text.partition(words)
                marked = stretch._replace(text=words, address=old.address)
                stretches[found[0] : found[0] + 1] = [
                    stretch._replace(text=before),
                    marked,
                    stretch._replace(text=after),
                ]
            elif piece and piece.kind == "r" and sum(bool(other.text.strip()) for other in old_stretches) == 1:
                stretches = [new._replace(address=new.address or old.address) for new in stretches]
            else:
                self._warnings.append(
                    Phrase("The link, field or equation “{text}” is not in the new text.", text=words)
                )
        return stretches

    def _elements(self, paragraph: Element, stretch: Stretch, main_style: Element) -> list[Element]:
        piece = self._marks.pieces.get(stretch.address)
        if piece and piece.kind != "r":
            return [self._fixed(piece, stretch.text)]
        style = deepcopy(piece.style if piece and piece.style is not None else main_style)
        for tag in stretch.tags & _ATTRIBUTES_OF_TAGS.keys():
            style.set(*_ATTRIBUTES_OF_TAGS[tag])
        if "code" in stretch.tags:
            put(style, made("a:latin", typeface=MONOSPACE_FONT), ("ea", *_AFTER_EAST_ASIAN))
        if not piece and is_web_address(stretch.address):
            link_id = self._marks.part.relate_to(stretch.address, RELATIONSHIP_TYPE.HYPERLINK, is_external=True)
            put(style, made("a:hlinkClick"), _AFTER_LINK).set(qualified("r:id"), link_id)
        self._set_language(paragraph, style, stretch.text)
        elements = []
        for index, line in enumerate(stretch.text.split("\n")):
            if index:
                elements.append(made("a:br", deepcopy(main_style)))
            if line:
                elements.append(made("a:r", deepcopy(style), made("a:t", text=line)))
        return elements

    def _fixed(self, piece: Piece, text: str) -> Element:
        """A field fills itself in, and an equation cannot be made from its text."""
        if piece.kind != "fld" and normalized(text) != normalized(piece.text):
            self._warnings.append(
                Phrase("The equation “{text}” cannot be changed, and stays as it is.", text=piece.text)
            )
        return deepcopy(piece.element)

    def _set_language(self, paragraph: Element, style: Element, text: str) -> None:
        writing = self._writing_of(text)
        if style.get("lang", "").partition("-")[0] != writing.language or writing.language == "zh":
            style.set("lang", writing.office_tag)
        style.attrib.pop("err", None)
        if not has_cjk(text):
            return
        sources = self._frame.run_sources(paragraph, style)
        font = self._frame.font(sources)
        is_named = not inherited(sources, "a:ea/@typeface", "+").startswith("+")
        by_script = every(self._frame.sheet.scheme.theme, f".//a:minorFont/a:font[@script='{writing.script}']")
        if not font.east_asian and not is_named and by_script:
            return
        east_asian = font.east_asian or font.latin
        # Text that is pasted from Word names a Latin font here. One that has never shown such text must prove itself.
        if is_named and east_asian.isascii() and not any(map(has_cjk, self._marks.texts)):
            is_proven = font_for(Font(east_asian, east_asian), writing.script, True).east_asian == east_asian
            east_asian = east_asian if is_proven else font.latin
        typeface = font_for(font._replace(east_asian=east_asian), writing.script, is_in_template=True).east_asian
        if typeface != font.east_asian:
            put(style, made("a:ea", typeface=typeface), _AFTER_EAST_ASIAN)

    def _writing_of(self, text: str) -> Writing:
        writing = writing_of(self._language)
        if has_cjk(text) and writing.script not in HAN_SCRIPTS:
            return writing_of(language_of(text) if language_of(text)[:2] in ("ja", "ko") else "zh")
        return writing

    def _loosen_lines(self, paragraph: Element, style: Element) -> None:
        """Chinese characters are taller than Latin ones, and touch in lines that are a fixed, small distance apart."""
        spacing = inherited(self._frame.paragraph_sources(paragraph), "a:lnSpc")
        distance = number(first(spacing, "a:spcPts/@val")) / 100
        if 0 < distance < LEADING * self._frame.size(self._frame.run_sources(paragraph, style)):
            properties = leading(paragraph, "a:pPr")
            remove(properties, "a:lnSpc")
            properties.insert(0, made("a:lnSpc", made("a:spcPct", val=100_000)))

    def _set_direction(self, paragraph: Element, is_right_to_left: bool) -> None:
        start, end = ("l", "r") if is_right_to_left else ("r", "l")
        is_at_start = inherited(self._frame.paragraph_sources(paragraph), "@algn", "l") == start
        properties = leading(paragraph, "a:pPr")
        properties.set("rtl", str(int(is_right_to_left)))
        if is_at_start:
            properties.set("algn", end)
