"""What a slide's writer is shown and asked for. The three steps of a slide's task each work it out from the job."""

import json
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property, partial
from typing import Any

from pptgraph.blocks.base import Block
from pptgraph.blocks.catalogue import form_named
from pptgraph.blocks.charts.chart import ChartBlock, rounded_for_reading
from pptgraph.deck.arrangements import places_of
from pptgraph.deck.base_slide import BaseSlide
from pptgraph.deck.conversion import blocks_of
from pptgraph.deck.slide_text import map_texts, without_unverified_marks
from pptgraph.deck.slides import KINDS
from pptgraph.evidence.checking.calculating import WithCalculations, with_calculations, without_calculations
from pptgraph.evidence.checking.figure_check import FigureCheck
from pptgraph.evidence.checking.lineage import passages_behind
from pptgraph.evidence.queries.showing import as_chart, as_heat_table, as_table
from pptgraph.evidence.retrieval.passages import Passage
from pptgraph.i18n.slide_labels import labels_for
from pptgraph.nodes.tasks.slide_job import SlideJob
from pptgraph.planning.plan import PlannedSlide, is_exhibit, place_for
from pptgraph.replies.block import CALCULATED_FIELDS, BlockRequest, CalculatedData, ChosenResults
from pptgraph.replies.schema import Reply
from pptgraph.replies.slide import SlideRequest, block_names, blocks_reply, fixed_kind_reply
from pptgraph.replies.wording import as_markdown
from pptgraph.roles import Role, has_role
from pptgraph.runtime.step import Step

_PASSAGES = 4
_PASSAGES_FOR_A_FURTHER_BLOCK = 1
_PASSAGES_FOR_A_SUMMARY = 7
# A slide that is rewritten sees the passages that it quotes, and this many more.
_MORE_FOR_A_REWRITE = 2
_MORE_AFTER_A_SEARCH = 3
# However large prompts may be, one slide is not helped by more than this many times as many passages.
_MAX_BREADTH = 2
_MAX_BLOCKS_WITH_A_TAKEAWAY = 2
_MAX_SERIES_OF_A_CHART = 6
_MAX_SERIES_AS_ROWS = 10


def as_writer_json(slide: BaseSlide, with_cites: bool = False) -> str:
    """The slide as its writer would have written it, without the fields that code fills."""
    slide = map_texts(slide, lambda _path, text: as_markdown(text))
    blocks = blocks_of(slide)
    if not blocks:
        body = slide.model_dump(include={"subtitle", "items", "text"}, exclude_defaults=True)
    elif len(blocks) == 1:
        body = _written_fields(blocks[0])
    else:
        names = block_names([block.choice.name for block in blocks])
        body = {name: _written_fields(block) for name, block in zip(names, blocks, strict=True)}
    last_fields = {"takeaway", "cites", "notes"} if with_cites else {"takeaway", "notes"}
    data = {"title": slide.title} | body | slide.model_dump(include=last_fields, exclude_defaults=True)
    return json.dumps(data, ensure_ascii=False, separators=(",", ":"))


def _written_fields(block: Block) -> dict[str, Any]:
    hidden: dict[str, Any] = {
        name: True for name, field in type(block).model_fields.items() if has_role(field, Role.BY_CODE)
    }
    fields = block.model_dump(exclude=hidden | {"items": {"__all__": {"picture"}}}, exclude_defaults=True)
    if isinstance(block, ChartBlock) and block.compact:
        for series in fields["series"]:
            series["values"] = [value and rounded_for_reading(value) for value in series["values"]]
    return fields


class Writer:
    """The passages, the prompt's values and the reply for one slide. They are the same in each step of its task."""

    def __init__(self, job: SlideJob, step: Step, own_passages: Sequence[Passage] = (), breadth: int = 0) -> None:
        """A later step gives the `breadth` of the first, since the draft's citations count the same passages."""
        self.breadth = breadth or step.breadth(job.brief)
        self._job = job
        self._own_results = [passage for passage in own_passages if passage.result]
        self._calculations = [passage for passage in own_passages if passage.calculation]
        self._step = step
        old_slides = [without_unverified_marks(slide) for slide in job.planned.old_slides]
        self.old_slide = old_slides[0] if old_slides else None
        self._planned = job.planned.copy_with(slide=self.old_slide, merged=old_slides[1:])
        self.research = step.research(job.research)
        self.language = job.planned.language or job.brief.language
        self._old_passages = self.research.quoted_passages([quote for slide in old_slides for quote in slide.quotes])

    @cached_property
    def passages(self) -> list[Passage]:
        """Its own results, those that the plan gave the slide and those that it quotes, and then the best matches.

        A new slide is also shown the user's texts whole, if they are short.
        """
        planned = self._planned
        subject = f"{planned.title} {planned.point} {planned.search} {planned.correction or planned.instruction}"
        old_passages = [passage for slide in planned.old_slides for passage in passages_behind(slide, self.research)]
        preferred_ids = list(dict.fromkeys([*planned.passages, *(passage.id for passage in old_passages)]))
        breadth = min(self.breadth, _MAX_BREADTH)
        if self.old_slide:
            has_searched = planned.search or planned.needs_new_data
            count = len(preferred_ids) + breadth * (_MORE_AFTER_A_SEARCH if has_searched else _MORE_FOR_A_REWRITE)
        elif planned.draws_on_the_others:
            count = self.breadth * _PASSAGES_FOR_A_SUMMARY
        else:
            count = breadth * (_PASSAGES + _PASSAGES_FOR_A_FURTHER_BLOCK * len(planned.forms[2:]))
            count = max(count, len(preferred_ids) + _MORE_FOR_A_REWRITE) if breadth > 1 else count
        others = self.research.passages_about(subject, count, preferred_ids)
        if not self.old_slide and breadth > 1:
            others += self.research.short_texts_of_the_user(self.breadth)
        return list({passage.id: passage for passage in [*self._own_results, *others]}.values())

    @property
    def prompt_values(self) -> dict[str, Any]:
        planned = self._planned
        return {
            "passages": self.passages,
            "brief": self._job.brief,
            "language": self.language,
            "planned": planned,
            "use": form_named(planned.forms[0]).choice.use if planned.forms else KINDS[planned.kind].__doc__,
            "can_calculate": self._can_calculate,
            "neighbours": self._job.neighbours,
            "before": as_writer_json(self.old_slide) if self.old_slide else None,
            "merged": [as_writer_json(slide) for slide in planned.merged],
        }

    @property
    def reply(self) -> Reply[WithCalculations[BaseSlide]]:
        request = SlideRequest(self.language, len(self.passages), self._has_takeaway, self._job.spoken_words)
        blocks = [self._with_source_of_data(block) for block in _block_requests(self._planned)]
        reply = _reply_for(self._planned, request, blocks)
        if not self._can_calculate:
            return without_calculations(reply)
        return with_calculations(reply, self.passages, self._user_text, self.language)

    def reply_to_shorten(self, draft: BaseSlide) -> Reply[BaseSlide]:
        """The draft's own blocks again. Those that show data are kept as they are."""
        planned = place_for(draft)
        blocks = [
            replace(block, is_kept=block.old is not None and block.old.needs_heading)
            for block in _block_requests(planned)
        ]
        request = SlideRequest(self.language, has_takeaway=bool(draft.takeaway))
        return _reply_for(planned, request, blocks)

    def figure_check(self, slide: BaseSlide) -> FigureCheck:
        """The check against what this draft cites and calculates, and the passages that the slide quoted before."""
        operand_ids = {
            key for passage in self._calculations if passage.calculation for key in passage.calculation.passages
        }
        cited = [
            passage
            for number, passage in enumerate(self.passages, 1)
            if number in slide.cites or passage in self._old_passages or passage.id in operand_ids
        ]
        return FigureCheck([*cited, *self._calculations], self._user_text, self._job.brief.year, self.passages)

    def with_fixed_parts(self, slide: BaseSlide, keep_title: bool = True) -> BaseSlide:
        """The writer's slide with what it may not change: the user's title, the old subtitle and source line."""
        if self._planned.title_fixed and keep_title:
            slide = slide.copy_with(title=self._planned.title)
        if self.old_slide:
            slide = slide.copy_with(subtitle=self.old_slide.subtitle)
            if self.old_slide.footnote != labels_for(self._job.brief.language).illustrative:
                slide = slide.copy_with(footnote=self.old_slide.footnote)
        return slide

    @property
    def _user_text(self) -> str:
        return self._step.blobs.load(self._job.user_text).decode()

    @property
    def _can_calculate(self) -> bool:
        has_room = not self._step.has_small_prompts
        return has_room and self._job.brief.is_thorough and bool(self.research.sources)

    @property
    def _has_takeaway(self) -> bool:
        """Of the new slides, only a chapter's last has one, and only if it has room and no callout."""
        planned = self._planned
        if self.old_slide:
            return bool(self.old_slide.takeaway) or not planned.correction
        has_room = len(planned.forms) <= _MAX_BLOCKS_WITH_A_TAKEAWAY and "callout" not in planned.forms
        return self._job.ends_chapter and has_room

    def _with_source_of_data(self, block: BlockRequest) -> BlockRequest:
        """A new chart or table is filled by code from the results of queries.

        Where there is also a text, the writer chooses between them. A small model is spared that choice.
        """
        planned = self._planned
        if block.old is not None and planned.keeps_exhibits and is_exhibit(block.old):
            return replace(block, is_kept=True)
        results = {number: passage.result for number, passage in enumerate(self.passages, 1) if passage.result}
        keeps_its_data = block.old is not None and not (planned.search or planned.needs_new_data)
        may_choose = self._can_calculate and any(passage in self.research.texts for passage in self.passages)
        rests_on_a_text = bool(planned.passages) and 1 not in results and not may_choose
        kind = form_named(block.form).kind
        if kind not in CALCULATED_FIELDS or not results or keeps_its_data or rests_on_a_text:
            return block

        def fill(form: str, chosen: ChosenResults) -> dict[str, Any]:
            first, *others = [results[number] for number in chosen.results]
            most_series = _MAX_SERIES_OF_A_CHART if kind == "chart" and form != "waterfall" else _MAX_SERIES_AS_ROWS
            combined = first.with_series(others, chosen.series_shown, most_series).in_order(chosen.order)
            if kind == "chart":
                return as_chart(combined, form, labels_for(self.language).total, chosen.is_swapped)
            if kind == "heat":
                return as_heat_table(combined, chosen.is_swapped)
            return as_table(combined, self.language, chosen.is_swapped)

        return replace(block, calculated=CalculatedData(list(results), fill, is_optional=may_choose))


def _block_requests(planned: PlannedSlide) -> list[BlockRequest]:
    places = places_of(planned.arrangement, len(planned.forms)) or ()
    request = partial(BlockRequest, has_only_a_band=places == ("main", "strip"))
    return list(map(request, planned.forms, places, planned.old_blocks))


def _reply_for(planned: PlannedSlide, request: SlideRequest, blocks: list[BlockRequest]) -> Reply[BaseSlide]:
    return blocks_reply(request, blocks, planned.arrangement) if blocks else fixed_kind_reply(request, planned.kind)
