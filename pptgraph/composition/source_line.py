"""The line at a slide's foot that names its sources, as a person would write it. The notes have them in full."""

import re
from collections.abc import Sequence

from pptgraph.deck.base_slide import BaseSlide
from pptgraph.deck.slide_pictures import pictures_of
from pptgraph.i18n import Phrase
from pptgraph.i18n.slide_labels import SlideLabels, pages_of
from pptgraph.parts import Quotation, Reference
from pptgraph.text import join_nonempty, takes_wide_marks

# These repeat what the content slides say, and those have the sources.
_KINDS_WITHOUT_CITATIONS = ("cover", "agenda", "section")
# What a spreadsheet program calls a sheet that nobody has named.
_UNNAMED_SHEET = re.compile(r"(?:sheet|工作表|tabelle|feuil)\s*\d*", re.IGNORECASE)
_MAX_PLACE_LENGTH = 40


def source_lines(slide: BaseSlide, sources: list[Reference], labels: SlideLabels, numbered: bool) -> list[str]:
    """Return ways to write the line, from the fullest to the shortest. None of them is cut off within a name.

    `numbered` says that the deck has a list of sources, to which the numbers then refer.
    """
    remarks = remarks_on(slide, labels, cited_files=[source.remark or source.title for source in sources])
    sources = [source for source in sources if numbered or not source.in_notes_only]
    if not sources or slide.kind in _KINDS_WITHOUT_CITATIONS:
        return [remarks, labels.see_notes]
    names = [join_nonempty(f"[{source.number}]" if numbered else "", source.title) for source in sources]
    places = [describe_places(_quotations_from(source, slide), labels) for source in sources]
    # A short document's only heading is its title, or a part of that.
    places = ["" if place in source.title else place for place, source in zip(places, sources, strict=True)]
    comma, semicolon = ("，", "；") if takes_wide_marks(labels.source) else (", ", "; ")
    citations = [
        semicolon.join(join_nonempty(name, place, by=comma) for name, place in zip(names, places, strict=True)),
        semicolon.join(names),
    ]
    if numbered:
        citations.append("; ".join(join_nonempty(f"[{source.number}]", source.site) for source in sources))
        citations.append(" ".join(f"[{source.number}]" for source in sources))
    elif len(names) > 1:
        citations.append(Phrase("{source} and others (see the notes)", source=names[0]).on_slide(labels.language))
    citations.append(labels.see_notes)
    lines = [join_nonempty(remarks, _labelled(labels.source, citation), by=" · ") for citation in citations]
    return [*lines, labels.see_notes]


def remarks_on(slide: BaseSlide, labels: SlideLabels, cited_files: Sequence[str] = ()) -> str:
    """Return the start of the line: the unverified figures, the footnote and the pictures' credits.

    A figure from one of the cited files has its credit only in the notes.
    """
    remarks = []
    if slide.unverified:
        remarks.append(_labelled(labels.unverified, ", ".join(slide.unverified)))
    remarks.append(slide.footnote)
    credits = [
        credit
        for credit in dict.fromkeys(picture.credit for picture in pictures_of(slide))
        if credit and not any(credit == name or credit.startswith(f"{name}, ") for name in cited_files)
    ]
    if credits:
        remarks.append(_labelled(labels.picture, "; ".join(credits)))
    return join_nonempty(*remarks, by=" · ")


def describe_places(quotations: list[Quotation], labels: SlideLabels) -> str:
    """Return the pages that are quoted; or else the one named sheet or public heading, if all come from one."""
    pages = [quotation.place for quotation in quotations if pages_of(quotation.place)]
    if pages:
        return labels.places(pages)
    # A calculated result's place is its sheet, a colon, and what was calculated.
    headings = {quotation.place.partition(": ")[0] for quotation in quotations if not quotation.private}
    heading = headings.pop() if len(headings) == 1 else ""
    return "" if _UNNAMED_SHEET.fullmatch(heading) or len(heading) > _MAX_PLACE_LENGTH else heading


def source_notes(slide: BaseSlide, sources: list[Reference], labels: SlideLabels) -> list[str]:
    """Return lines for the notes: each source in full with the words quoted from it, and the pictures' addresses."""
    lines = []
    for source in sources:
        lines.append(join_nonempty(f"[{source.number}]", source.title, source.url or source.remark))
        quotations = _quotations_from(source, slide)
        withheld = [quotation for quotation in quotations if quotation.private and not source.url]
        if places := dict.fromkeys(one.place for one in withheld if one.place not in ("", source.title)):
            lines.append(labels.places(list(places)))
        for quotation in quotations:
            if quotation.text and quotation not in withheld:
                lines.append(_labelled(labels.places([quotation.place]), f"“{quotation.text}”"))
    lines += [_labelled(labels.picture, picture.url) for picture in pictures_of(slide) if picture.url]
    return lines


def _labelled(label: str, text: str) -> str:
    """The colon is that of the label's script, whatever language the source is in."""
    return join_nonempty(label, text, by="：" if takes_wide_marks(label) else ": ")


def _quotations_from(source: Reference, slide: BaseSlide) -> list[Quotation]:
    return [quotation for quotation in slide.quotes if quotation.source == source.number]
