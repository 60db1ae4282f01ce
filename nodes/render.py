"""RENDER: put the deck together, write the .pptx, and record a version."""

from pptgraph.composition.fit import fit
from pptgraph.composition.overflow import SlideSplitter
from pptgraph.composition.page import InDeck
from pptgraph.deck.base_slide import BaseSlide
from pptgraph.deck.imported import ImportedSlide
from pptgraph.deck.model import Deck
from pptgraph.deck.rearranging import with_pictures
from pptgraph.deck.slides import Sources
from pptgraph.editing.differences import describe_differences
from pptgraph.editing.imported_slides import with_main_picture
from pptgraph.editing.pending import PendingEdit
from pptgraph.evidence.checking.figure_check import FigureCheck
from pptgraph.evidence.checking.lineage import origins_of
from pptgraph.evidence.retrieval.research import Research
from pptgraph.i18n import Phrase
from pptgraph.i18n.slide_labels import labels_for, pages_of
from pptgraph.nodes.conversation.shortfalls import shortfalls
from pptgraph.nodes.findings import findings_for
from pptgraph.nodes.refreshing.report import summary_of
from pptgraph.nodes.refreshing.work import changes_in, is_refreshing, work_in
from pptgraph.nodes.user_slides import UserSlides
from pptgraph.parts import Reference
from pptgraph.planning.assembly import assemble, with_sources_renumbered
from pptgraph.planning.brief import Brief
from pptgraph.planning.plan import PlannedSlide
from pptgraph.richtext import plain
from pptgraph.runtime.node import StateNode
from pptgraph.runtime.state import (
    State,
    billed_ids,
    brief_of,
    made_picture,
    pending_edit,
    pictures_for,
    plan_in,
    written_slides,
)
from pptgraph.runtime.step import Step
from pptgraph.storage.store import Version
from pptgraph.text import join_nonempty
from pptgraph.themes.model import Theme


def render(state: State, step: Step) -> State:
    """Write the file. A change that was asked for while the deck was unfinished is then carried out as an edit."""
    from pptgraph.imported.look import theme_for_base  # python-pptx is slow to import, and only this state needs it
    from pptgraph.imported.writing import write_deck

    brief = brief_of(state)
    plan = plan_in(state)
    research = step.research(state["research"])
    base = step.load(Deck, state["versions"][-1]["deck"]).base if pending_edit(state) else None
    slides = assemble(
        plan, _finished_slides(state, brief, research), research.sources, labels_for(brief.language), base
    )
    research, new_numbers = research.renumbered(_sources_in_order_of_use(slides))
    slides = [with_sources_renumbered(slide, new_numbers) for slide in slides]
    theme = theme_for_base(step.theme(brief), base, brief.design, brief.brand)
    slides, user_slides = _fit_to_pages(slides, plan, _earlier_user_slides(state, step), brief, theme)
    deck = Deck.model_validate(
        {
            "title": next((plain(slide.title) for slide in slides if _is_a_cover(slide) and slide.title), brief.topic),
            "language": brief.language,
            "theme": brief.theme,
            "design": brief.design,
            "brand": brief.brand,
            "size": brief.options.size,
            "slides": slides,
            "sources": _as_shown_to(brief, research.sources[: research.settled], slides),
            "base": base,
        }
    )
    rendered = write_deck(step.services.store.with_pictures(step.thread_id, deck), theme, step.blobs.load)
    lineage = {slide.id: origins_of(slide, research.quoted_passages(slide.quotes)) for slide in slides if slide.quotes}
    version = _store_version(state, step, deck, rendered.data, research.copy_with(lineage=lineage))
    if (findings := findings_for(deck, state, step)).findings:
        version["findings"] = step.save(findings)
    if user_slides.slides:
        version["user_slides"] = step.save(user_slides)
    if is_refreshing(state):
        version["changes"] = work_in(state).changes
        version["summary"] = summary_of(changes_in(state, step)).in_language(brief.reply_language)

    warnings = shortfalls(state, step, deck, has_sources=bool(research.sources)) + rendered.warnings
    update = step.warn(state, [warning.in_language(brief.reply_language) for warning in warnings])
    update |= {
        "versions": [*state.get("versions", []), version],
        "version": version["number"],
        "slides": version["slides"],
        "path": str(step.services.store.local_copy(step.thread_id, version)),
    }
    if state.get("postponed"):
        # If it was asked for during another edit, its slide numbers mean the version that the user had then.
        edit = PendingEdit(id=f"after {version['number']}", text=state["postponed"], seen_version=version["undo"])
        update |= begin_postponed_edit(edit)
    return update


RENDER = StateNode("RENDER", Phrase("Laying out the deck"), render, jumps_to=("EDIT",))


def _finished_slides(state: State, brief: Brief, research: Research) -> dict[str, BaseSlide]:
    """Each slide by id, with its picture. One that the user edited has its figures checked again."""
    written = written_slides(state)
    slides: dict[str, BaseSlide] = {}
    for planned in plan_in(state):
        slide = written.get(planned.id) or planned.slide
        if slide is None:
            continue
        if isinstance(slide, ImportedSlide):
            new_picture = made_picture(state, planned.id) or planned.user_picture
            slides[planned.id] = with_main_picture(slide, new_picture) if new_picture else slide
            continue
        if planned.user_edited and planned.id not in written and research.sources:
            slide = FigureCheck(research.quoted_passages(slide.quotes), brief.user_text, brief.year).annotated(slide)
        slides[planned.id] = with_pictures(slide, pictures_for(state, planned))
    return slides


def _is_a_cover(slide: BaseSlide) -> bool:
    return slide.role == "cover" if isinstance(slide, ImportedSlide) else slide.kind == "cover"


def _as_shown_to(brief: Brief, sources: list[Reference], slides: list[BaseSlide]) -> list[Reference]:
    """Investors and pupils are not shown the names of the speaker's working files: those without page numbers."""
    if not brief.is_for_outsiders:
        return sources
    paged = {quote.source for slide in slides for quote in slide.quotes if pages_of(quote.place)}
    return [source.copy_with(in_notes_only=not source.url and source.number not in paged) for source in sources]


def _sources_in_order_of_use(slides: list[BaseSlide]) -> list[int]:
    """Those that are cited, and then those that only the source list has."""
    numbers = []
    for slide in slides:
        numbers += slide.cites
    for slide in slides:
        if isinstance(slide, Sources):
            numbers += [source.number for source in slide.items]
    return numbers


def _earlier_user_slides(state: State, step: Step) -> UserSlides:
    """Those of the version that is being edited."""
    key = state["versions"][-1].get("user_slides") if pending_edit(state) else None
    return step.load(UserSlides, key) if key else UserSlides()


def _fit_to_pages(
    slides: list[BaseSlide], plan: list[PlannedSlide], earlier: UserSlides, brief: Brief, theme: Theme
) -> tuple[list[BaseSlide], UserSlides]:
    """A model's text that is too long keeps to its one page, whole. A user's own continues on another slide."""
    splitter = SlideSplitter(theme, labels_for(brief.language))
    user_edited_ids = {planned.id for planned in plan if planned.user_edited}
    fitted: list[BaseSlide] = []
    user_slides = []
    for slide in earlier.rejoined(slides):
        if isinstance(slide, ImportedSlide):
            fitted.append(slide)
        elif slide.id in user_edited_ids or earlier.still_has(slide):
            user_slides.append(earlier.split(slide, splitter))
            fitted += user_slides[-1].parts
        else:
            fitted.append(slide.copy_with(one_page=fit(slide, theme, InDeck(language=brief.language)) is None))
    return fitted, UserSlides(slides=user_slides)


def _store_version(state: State, step: Step, deck: Deck, pptx: bytes, research: Research) -> Version:
    brief = brief_of(state)
    edit = pending_edit(state)
    version_count = len(state.get("versions", []))
    return Version(
        number=version_count + 1,
        undo=version_count if edit else None,
        summary=_what_changed(state, step, deck) if edit else Phrase("First draft").in_language(brief.reply_language),
        title=deck.title,
        slides=len(deck.slides),
        usage=step.blobs.usage(billed_ids(state)),
        deck=step.save(deck),
        pptx=step.blobs.save(pptx),
        brief=step.save(brief.copy_with(instructions=[])),
        research=step.save(research),
    )


def _what_changed(state: State, step: Step, deck: Deck) -> str:
    brief = brief_of(state)
    earlier = state["versions"][-1]
    old_brief = step.load(Brief, earlier["brief"])
    look = brief.template.name if brief.template else brief.theme
    has_new_look = (brief.template or brief.theme) != (old_brief.template or old_brief.theme)
    differences = describe_differences(
        step.load(Deck, earlier["deck"]), deck, look if has_new_look else "", brief.reply_language
    )
    for number, slide in enumerate(deck.slides, 1):
        if (slide.id in brief.locked_ids) != (slide.id in old_brief.locked_ids):
            is_locked = slide.id in brief.locked_ids
            change = (
                Phrase("slide {number} is locked", number=number)
                if is_locked
                else Phrase("slide {number} is unlocked", number=number)
            )
            differences = join_nonempty(differences, change.in_language(brief.reply_language), by="; ")
    return differences or Phrase("no slide's content has changed").in_language(brief.reply_language)


def begin_postponed_edit(edit: PendingEdit) -> State:
    return {"edit": edit.model_dump(), "later_message_ids": [], "postponed": "", "stage": "EDIT"}
