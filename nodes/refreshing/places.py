"""The slides of the version that is refreshed, and the places that they have in the new plan."""

from collections.abc import Sequence
from dataclasses import dataclass

from pptgraph.blocks.charts.chart import ChartBlock
from pptgraph.deck.base_slide import BaseSlide
from pptgraph.deck.conversion import blocks_of
from pptgraph.deck.model import Deck
from pptgraph.deck.rearranging import with_blocks
from pptgraph.deck.slide_text import DAGGER
from pptgraph.deck.slides import Agenda, Section
from pptgraph.evidence.refreshing.settling import Settled
from pptgraph.evidence.refreshing.texts import NOTES
from pptgraph.evidence.refreshing.updating import SlideUpdate
from pptgraph.nodes.user_slides import UserSlides
from pptgraph.planning.brief import Brief
from pptgraph.planning.plan import PlannedSlide, is_exhibit, place_for
from pptgraph.replies.block import CALCULATED_FIELDS
from pptgraph.richtext import plain
from pptgraph.roles import Text
from pptgraph.runtime.state import State, brief_of
from pptgraph.runtime.step import Step
from pptgraph.text import join_nonempty

# A shorter text would be found in the user's words by chance.
_MIN_TYPED_LENGTH = 4
_INSTRUCTION = "The sources are new. Say what they show now, and keep no figure that they lack."


@dataclass(frozen=True)
class OldSlide:
    slide: BaseSlide
    is_users: bool
    """The user has set some of its words or data."""
    is_locked: bool
    typed_texts: Sequence[str]

    @property
    def keeps_its_words(self) -> bool:
        """Its figures follow the data, but the model neither corrects nor rewrites it."""
        return self.is_users or self.is_locked

    def is_typed(self, text: Text) -> bool:
        words = plain(text.text).replace(DAGGER, "")
        may_be = (self.is_users or text.path == ("title",)) and len(words) >= _MIN_TYPED_LENGTH
        return may_be and any(words in typed for typed in self.typed_texts)


def old_slides(state: State, step: Step) -> list[OldSlide]:
    """A user's slide that was continued on further ones is whole again."""
    version = state["versions"][-1]
    user_slides = step.load(UserSlides, version["user_slides"]) if "user_slides" in version else UserSlides()
    slides = user_slides.rejoined(step.load(Deck, version["deck"]).slides)
    brief = brief_of(state)
    typed = _typed_texts(brief)
    return [OldSlide(slide, user_slides.still_has(slide), slide.id in brief.locked_ids, typed) for slide in slides]


def _typed_texts(brief: Brief) -> list[str]:
    return [*(slide.title for slide in brief.outline.slides), brief.options.outline, *brief.edit_texts]


def place_of(
    old: OldSlide, update: SlideUpdate, settled: Settled, news: Sequence[str], has_tables: bool
) -> PlannedSlide:
    """`news` are the reasons for which other slides are written again, which a summary or a conclusion must know."""
    planned = place_for(settled.slide).copy_with(user_edited=old.is_users)
    if not settled.reason:
        return planned
    figures = [
        f"{one.shown} is now {one.now}." if one.now else f"{one.shown} is no longer in the sources."
        for one in update.open_figures
        if one.kind in ("lost", "turned")
    ]
    others = news if planned.draws_on_the_others else []
    instruction = join_nonempty(_INSTRUCTION, *dict.fromkeys([settled.reason, *others, *figures]))
    planned = planned.copy_with(
        instruction=instruction,
        title=plain(settled.slide.title).replace(DAGGER, ""),
        title_fixed=old.is_typed(Text(("title",), old.slide.title, None)),
        passages=[passage.id for passage in [*update.passages, *update.behind_notes]],
    )
    if all(path[0] == NOTES for path in settled.faults):
        return planned.copy_with(notes_only=True)

    blocks = blocks_of(settled.slide)
    faulty = {path[1] for path in settled.faults if path[0] == "blocks"}
    exhibits = {index for index, block in enumerate(blocks) if is_exhibit(block)}
    has_notes = any(isinstance(block, ChartBlock) and block.notes_at_points for block in blocks)
    if exhibits and exhibits <= set(update.refilled) - faulty and not has_notes:
        return planned.with_slide(_without_highlights(settled.slide)).copy_with(keeps_exhibits=True)
    unfilled = {index for index in exhibits - set(update.refilled) if blocks[index].kind in CALCULATED_FIELDS}
    must_ask = has_tables and (update.has_lost_a_result or update.has_no_lineage)
    rests_on_results = any(passage.result for passage in update.passages)
    return planned.copy_with(
        needs_new_data=bool(unfilled) and (must_ask or rests_on_results),
        to_calculate="all that the slide shows, from the tables as they are now" if must_ask else "",
    )


def _without_highlights(slide: BaseSlide) -> BaseSlide:
    """A chart then picks out what its new title names."""
    blocks = [block.copy_with(highlight="") if hasattr(block, "highlight") else block for block in blocks_of(slide)]
    return with_blocks(slide, blocks)


def with_agenda_following(plan: list[PlannedSlide], old: Sequence[OldSlide]) -> list[PlannedSlide]:
    """A line that repeated its section's goes on doing so, and the agenda's notes are made again from its lines."""
    sections = {
        (before.slide.title, before.slide.subtitle): planned.slide
        for before, planned in zip(old, plan, strict=True)
        if isinstance(before.slide, Section) and planned.slide
    }
    followed = []
    for before, planned in zip(old, plan, strict=True):
        if isinstance(before.slide, Agenda) and isinstance(planned.slide, Agenda):
            items = [
                item.copy_with(heading=section.title, text=section.subtitle)
                if (section := sections.get((old_item.heading, old_item.text)))
                else item
                for old_item, item in zip(before.slide.items, planned.slide.items, strict=True)
            ]
            notes = planned.slide.notes if items == before.slide.items else ""
            planned = planned.copy_with(slide=planned.slide.copy_with(items=items, notes=notes))
        followed.append(planned)
    return followed
