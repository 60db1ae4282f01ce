"""A version and its slides as the JSON that the editor's scripts draw."""

from collections import Counter
from typing import Any

from pptgraph.deck.base_slide import BaseSlide
from pptgraph.deck.conversion import blocks_of
from pptgraph.deck.imported import ImportedSlide
from pptgraph.editing.alternatives import alternatives_for
from pptgraph.editing.fields import with_entry_after
from pptgraph.editing.grids import grids_of
from pptgraph.errors import UnclearChange
from pptgraph.events import describe_usage
from pptgraph.i18n import Phrase
from pptgraph.rendering.pdf import find_libreoffice
from pptgraph.rendering.svg import page_svg
from pptgraph.richtext import plain
from pptgraph.roles import TextPath
from pptgraph.storage.store import Version, file_name
from pptgraph.ui.editor.shown import ShownVersion
from pptgraph.ui.editor.spots import editable_texts

Json = dict[str, Any]

_FIELD_LABELS: dict[TextPath, Phrase] = {
    ("title",): Phrase("Title"),
    ("subtitle",): Phrase("Subtitle"),
    ("takeaway",): Phrase("Takeaway"),
    ("chapter",): Phrase("Chapter"),
    ("presenter",): Phrase("Presenter"),
    ("date",): Phrase("Date"),
}


def describe_deck(shown: ShownVersion, versions: list[Version], address: str, language: str) -> Json:
    """`address` is that of the version's routes. Nothing is laid out for this."""
    version = shown.version
    has_office = find_libreoffice() is not None
    slides = [
        {
            "id": slide.id,
            "address": f"{address}/slides/{number}",
            "identity": shown.identity(number),
            "content": shown.content_hash(number),
            "title": plain(slide.title),
            "notes": slide.notes,
            "is_locked": slide.id in shown.brief.locked_ids,
            "is_hidden": _is_hidden(slide),
            "has_unverified": bool(slide.unverified),
            "has_exact_picture": isinstance(slide, ImportedSlide) and not slide.hidden,
        }
        for number, slide in enumerate(shown.deck.slides, 1)
    ]
    return {
        "version": version["number"],
        "versions": [f"v{one['number']} · {one['summary']}" for one in versions],
        "address": address,
        "file_stem": file_name(version["title"], version["number"]).removesuffix(".pptx"),
        "cost": describe_usage(version["usage"]).in_language(language),
        "can_undo": bool(version["undo"]),
        "has_changes": "changes" in version,
        "has_office": has_office,
        "slides": slides,
    }


def printed_page(shown: ShownVersion, number: int) -> tuple[int, int]:
    """The index of the slide's page in the PDF, which leaves out hidden slides; and how many pages that has."""
    is_printed = [not _is_hidden(slide) for slide in shown.deck.slides]
    return sum(is_printed[: number - 1]), sum(is_printed)


def describe_slide(shown: ShownVersion, number: int, language: str) -> Json:
    slide = shown.slide(number)
    svg, spots = shown.drawing(number)
    texts = editable_texts(slide)
    fields = []
    for (path, text), label in zip(texts.items(), _labels_of(list(texts)), strict=True):
        spot = spots.texts.get(path)
        fields.append(
            {
                "path": path,
                "text": text,
                "plain": plain(text),
                "label": label.in_language(language),
                "is_cell": _is_cell(path),
                "can_add_after": _can_add_after(slide, path),
                "has_figures": bool(slide.cites) and any(map(str.isdigit, plain(text))),
                "box": spot and spot.box,
                "lettering": spot and spot.lettering._asdict(),
            }
        )
    pictures = [
        {"place": place, "box": box, "label": _picture_label(place, len(spots.pictures)).in_language(language)}
        for place, box in enumerate(spots.pictures)
    ]
    grids = [{"rows": grid.rows, "is_chart": grid.kind == "chart"} for grid in grids_of(slide)]
    return {
        "svg": svg,
        "width": spots.page.w,
        "height": spots.page.h,
        "fields": fields,
        "pictures": pictures,
        "grids": grids,
        "data_boxes": spots.data if grids else [],
    }


def describe_alternatives(shown: ShownVersion, number: int, language: str) -> list[Json]:
    """Without those that do not fit the page, and those that would be drawn as the slide or another already is."""
    slide = shown.slide(number)
    drawn = {shown.drawing(number).svg}
    described = []
    label_counts = Counter[str]()
    for alternative in alternatives_for(slide, number):
        page = shown.page_of(alternative.slide)
        svg = page_svg(page, shown.theme, number)
        if svg not in drawn and blocks_of(page.slide) == blocks_of(shown.with_pictures(alternative.slide)):
            drawn.add(svg)
            operation = alternative.operation.model_dump_json(exclude={"slide"})
            label = alternative.label.in_language(language)
            label_counts[label] += 1
            if label_counts[label] > 1:
                label = f"{label} ({label_counts[label]})"
            described.append({"label": label, "operation": operation, "svg": svg})
    return described


def _is_hidden(slide: BaseSlide) -> bool:
    return isinstance(slide, ImportedSlide) and slide.hidden


def _is_cell(path: TextPath) -> bool:
    return "rows" in path or (path[-2:-1] == ("columns",) and isinstance(path[-1], int))


def _can_add_after(slide: BaseSlide, path: TextPath) -> bool:
    if _is_cell(path) or slide.kind == "agenda":
        return False
    try:
        with_entry_after(slide, path, "…")
    except UnclearChange:
        return False
    return True


def _labels_of(paths: list[TextPath]) -> list[Phrase]:
    counts = Counter[bool]()
    labels = []
    for path in paths:
        if path in _FIELD_LABELS:
            labels.append(_FIELD_LABELS[path])
            continue
        counts[_is_cell(path)] += 1
        number = counts[_is_cell(path)]
        labels.append(
            Phrase("Cell {number}", number=number) if _is_cell(path) else Phrase("Text {number}", number=number)
        )
    return labels


def _picture_label(place: int, count: int) -> Phrase:
    return Phrase("Choose a picture") if count == 1 else Phrase("Choose picture {number}", number=place + 1)
