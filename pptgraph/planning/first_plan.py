"""From a storyline and its chapters' outlines to the plan of a new deck, with exactly the budget's slides."""

from difflib import SequenceMatcher

from pptgraph.deck.slides import CONTENT_KINDS, STRUCTURAL_KINDS, Agenda, Cover, Section
from pptgraph.i18n.slide_labels import SlideLabels, labels_for
from pptgraph.parts import Item
from pptgraph.planning.brief import Brief
from pptgraph.planning.budget import SlideBudget
from pptgraph.planning.plan import LIST_KINDS, PlannedSlide, place_for
from pptgraph.planning.storyline import Chapter, Storyline
from pptgraph.planning.user_outline import UserSlide
from pptgraph.richtext import escape, plain
from pptgraph.text import join_nonempty

_COVER_NOTES_INSTRUCTION = (
    "Write what the speaker says over the cover: 2 or 3 sentences that say why this matters and what is ahead"
)
_PASSAGES_A_SLIDE_FOR_A_SUMMARY = 2


def build_plan(
    brief: Brief, budget: SlideBudget, storyline: Storyline, outlines: list[list[PlannedSlide]]
) -> list[PlannedSlide]:
    """The chapters' slides with the cover, summary, agenda, sections, closing and sources that the budget has room for.

    The talk ends on its decisions, once: on the closing, or else on the last chapter's last slide. An appendix follows.
    """
    labels = labels_for(brief.language)
    budget = budget.adjusted_to(sum(map(len, outlines)), len(outlines))
    outlines = _cut_to_budget(outlines, budget)
    talk: list[PlannedSlide] = []
    appendix: list[PlannedSlide] = []
    for chapter, slides in zip(storyline.chapters, outlines, strict=True):
        chapter_label = chapter.title if len(outlines) > 1 else ""
        places = [_section(chapter, labels), *(slide.copy_with(chapter=chapter_label) for slide in slides)]
        part = appendix if chapter.appendix else talk
        part.extend(place.copy_with(appendix=chapter.appendix) for place in places)

    closing = PlannedSlide(kind="closing", title=storyline.conclusion, chapter=labels.closing)
    closing = _with_decisions(closing.copy_with(passages=_best_passages(talk)), storyline)
    if budget.ends_on_a_chapter:
        talk[-1] = _with_decisions(talk[-1], storyline)

    plan = [
        _cover(brief, storyline),
        _summary(storyline, talk, labels),
        _agenda(storyline, labels),
        *talk,
        closing,
        *appendix,
        PlannedSlide(kind="sources", title=labels.sources),
    ]
    left_out_kinds = {*STRUCTURAL_KINDS, "summary"} - budget.surrounding_kinds
    kept = [planned for planned in plan if planned.kind not in left_out_kinds or planned.title_fixed]
    numbered = [planned.copy_with(id=f"s{number}") for number, planned in enumerate(kept, 1)]
    return _vary_list_kinds(numbered)


def with_user_titles(sketched: list[PlannedSlide], user_slides: list[UserSlide]) -> list[PlannedSlide]:
    """Put each of the user's titles, in their order, in the place of the model's sketch that is most like it."""
    slides = list(sketched)
    first_free = 0
    for index, user_slide in enumerate(user_slides):
        titles_to_come = len(user_slides) - index - 1
        places = range(first_free, len(slides) - titles_to_come)
        likeness = {place: SequenceMatcher(None, user_slide.title, slides[place].title).ratio() for place in places}
        best_place = max(places, key=likeness.__getitem__)
        sketch = slides[best_place]
        if user_slide.kind:
            sketch = sketch.as_kind(user_slide.kind)
        title = escape(user_slide.title)
        slides[best_place] = sketch.copy_with(title=title, point=user_slide.text or sketch.point, title_fixed=True)
        first_free = best_place + 1
    return slides


def _cut_to_budget(outlines: list[list[PlannedSlide]], budget: SlideBudget) -> list[list[PlannedSlide]]:
    """Make room for a source list that the budget only gained through a chapter's follow-up search."""
    outlines = [list(slides) for slides in outlines]
    excess = sum(len(slides) for slides in outlines) - budget.content_slides(len(outlines))
    for _ in range(excess):
        longest = max(outlines, key=lambda slides: len(_droppable(slides)))
        longest.remove(_droppable(longest)[-1])
    return outlines


def _droppable(slides: list[PlannedSlide]) -> list[PlannedSlide]:
    return [slide for slide in slides if not slide.title_fixed]


def _cover(brief: Brief, storyline: Storyline) -> PlannedSlide:
    """Its notes are written beside the slides, since nothing has to wait for them."""
    cover = Cover(title=storyline.title, subtitle=storyline.subtitle, presenter=brief.presenter, date=brief.date)
    return place_for(cover).copy_with(instruction=_COVER_NOTES_INSTRUCTION, notes_only=True)


def _summary(storyline: Storyline, talk: list[PlannedSlide], labels: SlideLabels) -> PlannedSlide:
    """It is headed by the storyline's subtitle until its writer has found the verdict."""
    planned = PlannedSlide(kind="summary", title=storyline.subtitle or labels.summary, chapter=labels.summary)
    planned = planned.copy_with(passages=_best_passages(talk))
    if not storyline.decisions:
        return planned
    point = f"The main findings, and on a panel exactly these decisions, in this order: {storyline.numbered_decisions}"
    return planned.showing(["summary", "numbered"], "main_side").copy_with(point=point)


def _with_decisions(ending: PlannedSlide, storyline: Storyline) -> PlannedSlide:
    """The slides are written side by side, so this one and the summary agree only if both are given the same list."""
    if not storyline.decisions:
        return ending
    demand = "Exactly these decisions, in this order, under a title that covers them all"
    if len(storyline.decisions) == 1:
        demand = "The title asks for this one decision, and the slide makes its case"
    return ending.copy_with(point=join_nonempty(f"{demand}: {storyline.numbered_decisions}", ending.point, by=". "))


def _agenda(storyline: Storyline, labels: SlideLabels) -> PlannedSlide:
    items = [Item(heading=chapter.title, text=chapter.point) for chapter in storyline.chapters]
    return place_for(Agenda(title=labels.agenda, items=items))


def _section(chapter: Chapter, labels: SlideLabels) -> PlannedSlide:
    notes = join_nonempty(labels.section_notes.format(plain(chapter.title)), plain(chapter.point))
    return place_for(Section(title=chapter.title, subtitle=chapter.point, notes=notes))


def _best_passages(plan: list[PlannedSlide]) -> list[str]:
    """For a slide that draws on all the others: every slide's best passage, before any slide's second best."""
    passages: list[str] = []
    for rank in range(_PASSAGES_A_SLIDE_FOR_A_SUMMARY):
        passages.extend(planned.passages[rank] for planned in plan if rank < len(planned.passages))
    return passages


def _vary_list_kinds(plan: list[PlannedSlide]) -> list[PlannedSlide]:
    """Hold bullets to a third of the content, and any list kind to two slides running.

    The model cannot see to this, because the chapters are outlined apart.
    """
    content_count = len([planned for planned in plan if planned.kind in CONTENT_KINDS])
    most_bullets = content_count // 3
    kinds: list[str] = []

    def is_allowed(kind: str) -> bool:
        if kinds[-2:] == [kind, kind]:
            return False
        return kind != "bullets" or kinds.count("bullets") < most_bullets

    for planned in plan:
        if planned.kind in LIST_KINDS and len(planned.forms) == 1:
            kinds.append(next(filter(is_allowed, [planned.kind, *LIST_KINDS])))
        else:
            kinds.append(planned.kind)
    return [
        planned if kind == planned.kind else planned.as_kind(kind) for planned, kind in zip(plan, kinds, strict=True)
    ]
