"""A deck's slides from its plan. Section numbers, chapter labels, the agenda and the source list follow the rest."""

from collections.abc import Collection, Mapping

from pptgraph.composition.source_line import describe_places
from pptgraph.deck.base_file import Base
from pptgraph.deck.base_slide import BaseSlide
from pptgraph.deck.imported import ImportedSlide
from pptgraph.deck.slide_text import DAGGER
from pptgraph.deck.slides import CONTENT_KINDS, Agenda, Bullets, Cover, Section, Sources
from pptgraph.i18n.slide_labels import SlideLabels
from pptgraph.parts import Item, Reference
from pptgraph.planning.plan import PlannedSlide
from pptgraph.richtext import plain, unstyled
from pptgraph.text import join_label, join_nonempty, truncate

_UNCITED_SOURCES_LISTED = 5
_MAX_REMARK_LENGTH = 90


def assemble(
    plan: list[PlannedSlide],
    written: Mapping[str, BaseSlide],
    sources: list[Reference],
    labels: SlideLabels,
    base: Base | None = None,
) -> list[BaseSlide]:
    """The slides in the plan's order, each with its place's id.

    `written` holds the newly written slides by id. A place that has no slide yet is left out, and so is a source list
    with nothing to list. `base` is the file that the deck's imported slides are from.
    """
    imported = {planned.id: planned.slide for planned in plan if isinstance(planned.slide, ImportedSlide)}
    stand_ins = {slide_id: _stand_in(slide, base) for slide_id, slide in imported.items()}
    never_ours = {slide_id for slide_id, origin in base.origins.items() if not origin.kind} if base else set()
    slides = _with_chapters(plan, {**written, **stand_ins}, never_ours)
    for planned in plan:
        if planned.kind == "agenda":
            slides[planned.id] = _agenda(planned, list(slides.values()), labels)
    for planned in plan:
        if planned.kind == "sources" and sources:
            slides[planned.id] = _source_list(planned, list(slides.values()), sources, labels)
    for planned in plan:
        if planned.id in imported:
            slide = written.get(planned.id) or imported[planned.id]
            slides[planned.id] = slide.copy_with(chapter=slides[planned.id].chapter, appendix=planned.appendix)
    return [slides[planned.id].copy_with(id=planned.id) for planned in plan if planned.id in slides]


def with_sources_renumbered(slide: BaseSlide, new_numbers: Mapping[int, int]) -> BaseSlide:
    """The slide with each source's new number in place of its old one."""
    slide = slide.copy_with(
        cites=sorted(new_numbers[number] for number in slide.cites),
        quotes=[quote.copy_with(source=new_numbers[quote.source]) for quote in slide.quotes],
    )
    if isinstance(slide, Sources):
        rows = [row.copy_with(number=new_numbers[row.number]) for row in slide.items]
        return slide.copy_with(items=sorted(rows, key=lambda row: row.number))
    return slide


def _stand_in(slide: ImportedSlide, base: Base | None) -> BaseSlide:
    """One of our kinds that takes an imported slide's part in the numbering, the agenda and the source list."""
    origin = base.origins.get(slide.id) if base else None
    kind = (origin.kind if origin else "") or slide.role
    fields = slide.common_fields() | {"title": unstyled(slide.title)}
    if kind == "section":
        return Section(**fields)
    is_in_a_chapter = kind in ("content", *CONTENT_KINDS) and kind != "summary"
    return Bullets(**fields) if is_in_a_chapter else Cover(**fields)


def _with_chapters(
    plan: list[PlannedSlide], written: Mapping[str, BaseSlide], never_ours: Collection[str]
) -> dict[str, BaseSlide]:
    """Give each content slide its chapter's label, and each section its chapter's number.

    A section names the chapter that follows it. A chapter that has no section goes by its slides' own label.
    A divider that came with an imported deck gives no number and no label that its author did not.
    """
    placed = [(planned, written.get(planned.id) or planned.slide) for planned in plan]
    sections = {
        planned.id: slide for planned, slide in placed if isinstance(slide, Section) and planned.id not in never_ours
    }
    section_titles = {section.title.replace(DAGGER, "") for section in sections.values()}
    slides: dict[str, BaseSlide] = {}
    number = 0
    chapter = ""
    # The label that the current chapter's slides came with. After a section, the next slide shows which that is.
    old_label: str | None = ""
    for planned, slide in placed:
        if slide is None:
            continue
        slide = slide.copy_with(appendix=planned.appendix)
        if planned.id in sections:
            number += 1
            chapter = slide.title.replace(DAGGER, "")
            old_label = None
            slides[planned.id] = slide.copy_with(number=number)
        elif sections and _is_in_a_chapter(slide):
            if old_label is None:
                old_label = planned.chapter or None
            elif planned.chapter not in ("", old_label, *section_titles):
                number += 1
                chapter = old_label = planned.chapter
            slides[planned.id] = slide.copy_with(chapter=chapter)
        else:
            slides[planned.id] = slide.copy_with(chapter=planned.chapter)
    return slides


def _is_in_a_chapter(slide: BaseSlide) -> bool:
    return slide.main_kind in CONTENT_KINDS and slide.main_kind != "summary" and not slide.appendix


def _agenda(planned: PlannedSlide, slides: list[BaseSlide], labels: SlideLabels) -> BaseSlide:
    """A chapter that the agenda already has keeps its line."""
    old_agenda = planned.slide
    old_lines = {item.heading: item.text for item in old_agenda.entries} if old_agenda else {}
    chapters = _chapter_lines(slides) or old_lines or _first_titles(slides)
    items = [Item(heading=name, text=old_lines.get(name, line)) for name, line in chapters.items()] or [Item()]
    if old_agenda and old_agenda.entries == items and old_agenda.notes:
        return old_agenda

    spoken_items = [join_label(item.heading, item.text) for item in items]
    notes = plain(join_nonempty(labels.agenda_notes, *spoken_items, by="\n"))
    agenda = old_agenda or Agenda(title=planned.title or labels.agenda, items=items)
    # It repeats the words of other slides, and with them their unverified figures.
    unverified: list[str] = []
    for slide in [agenda, *slides]:
        unverified.extend(figure for figure in slide.unverified if figure + DAGGER in notes)
    return agenda.copy_with(items=items, notes=notes, unverified=list(dict.fromkeys(unverified)))


def _chapter_lines(slides: list[BaseSlide]) -> dict[str, str]:
    """Each chapter's name and the line about it: from its section, or else from its slides' label."""
    lines = {}
    section_labels = {slide.title.replace(DAGGER, "") for slide in slides if slide.kind == "section"}
    for slide in slides:
        if slide.kind == "section":
            lines[slide.title] = slide.subtitle
        elif _is_in_a_chapter(slide) and slide.chapter not in ("", *section_labels):
            lines[slide.chapter] = ""
    return lines


def _first_titles(slides: list[BaseSlide]) -> dict[str, str]:
    titles = [slide.title for slide in slides if _is_in_a_chapter(slide)]
    return dict.fromkeys(titles[: Agenda.most], "")


def _source_list(
    planned: PlannedSlide, slides: list[BaseSlide], sources: list[Reference], labels: SlideLabels
) -> BaseSlide:
    """Each source that the slides cite, once, with the pages that they quote. If none is cited, the first few."""
    cited_numbers = set().union(*(slide.cites for slide in slides))
    listed = [source for source in sources if source.number in cited_numbers] or sources[:_UNCITED_SOURCES_LISTED]
    rows = []
    for source in listed:
        quotations = [quote for slide in slides for quote in slide.quotes if quote.source == source.number]
        rows.append(source.copy_with(remark=truncate(describe_places(quotations, labels), _MAX_REMARK_LENGTH)))
    source_list = planned.slide or Sources(title=planned.title, items=rows, notes=labels.sources_notes)
    return source_list.copy_with(items=rows, subtitle="")
