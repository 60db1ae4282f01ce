"""How a deck's slide count divides between its chapters and the slides around them."""

import math
from dataclasses import dataclass, replace
from itertools import count
from typing import NamedTuple

from pptgraph.planning.brief import Brief
from pptgraph.planning.storyline import Storyline
from pptgraph.planning.user_outline import UserSlide

# The shortest deck that has each of these.
_COVER_FROM = 2
_CLOSING_FROM = 3
_SUMMARY_FROM = 6
_SOURCES_FROM = 8
_AGENDA_FROM = 10
_LATE_AGENDA_FROM = 16
_SECTIONS_FROM = 28
# From this length, the slides that frame the content are at most a quarter of the deck.
_QUARTER_FROM = 12
# With fewer, the source lines say all that a list would.
_MIN_SOURCES_FOR_A_LIST = 3
_MIN_SECTIONS = 3
_MIN_AGENDA_ITEMS = 3
_PURPOSES_WITH_A_SUMMARY = ("review", "proposal")
# Their audience knows the order already, and an agenda would give away the answers.
_PURPOSES_THAT_UNFOLD = ("pitch", "lesson", "paper")


class ChapterRange(NamedTuple):
    fewest: int
    most: int


@dataclass(frozen=True)
class SlideBudget:
    """A slide count, and which kinds of slide stand around the content."""

    total: int
    surrounding_kinds: frozenset[str]
    user_groups: list[list[UserSlide]]
    """The user's titles, in the groups that become chapters. Empty if they gave no outline."""

    @classmethod
    def for_brief(cls, brief: Brief, source_count: int) -> "SlideBudget":
        """A user's outline sets the count if they have not. Otherwise it crowds out the slides around it."""
        outline = brief.outline
        title_count = len(outline.slides)
        if outline.slides and not brief.has_stated_length:
            budgets = (cls._for_length(total, brief, source_count) for total in count(title_count + 1))
            return next(budget for budget in budgets if budget.content_slides(len(outline.groups)) >= title_count)

        budget = cls._for_length(max(brief.slides, title_count), brief, source_count)
        for kind in ("section", "agenda", "closing", "sources", "cover"):
            if budget.content_slides(len(outline.groups)) < title_count:
                budget = budget._without(kind)
        return budget

    @classmethod
    def _for_length(cls, total: int, brief: Brief, source_count: int) -> "SlideBudget":
        outline = brief.outline
        has_summary = brief.purpose in _PURPOSES_WITH_A_SUMMARY and total >= _SUMMARY_FROM and not outline.slides
        has_sections = outline.has_chapters if outline.slides else total >= _SECTIONS_FROM
        # A review has said its conclusion in the summary, and ends on its last chapter.
        ends_by_itself = outline.concludes or (has_summary and brief.purpose == "review")
        agenda_from = _LATE_AGENDA_FROM if brief.purpose in _PURPOSES_THAT_UNFOLD else _AGENDA_FROM
        is_wanted = {
            "cover": total >= _COVER_FROM,
            "summary": has_summary,
            "agenda": total >= agenda_from and (has_sections or not has_summary),
            "section": has_sections,
            "closing": total >= _CLOSING_FROM and not ends_by_itself,
            "sources": total >= _SOURCES_FROM and source_count >= _MIN_SOURCES_FOR_A_LIST,
        }
        budget = cls(total, frozenset(kind for kind, wanted in is_wanted.items() if wanted), outline.groups)
        # The user's own chapters keep their sections in any case.
        has_too_many_frames = total >= _QUARTER_FROM and budget._room_for_sections() < 0
        return budget._without("agenda") if has_too_many_frames else budget

    def adjusted_to(self, content_count: int, chapter_count: int) -> "SlideBudget":
        """The budget with the frames that fill the count, for chapters that were shared out under other rules."""
        budget = self
        for kind in ("closing", "section", "agenda", "sources"):
            fuller = replace(budget, surrounding_kinds=budget.surrounding_kinds | {kind})
            if fuller.content_slides(chapter_count) >= content_count:
                budget = fuller
        return budget

    @property
    def has_sections(self) -> bool:
        return "section" in self.surrounding_kinds

    @property
    def has_closing(self) -> bool:
        return "closing" in self.surrounding_kinds

    @property
    def ends_on_a_chapter(self) -> bool:
        """Whether its last chapter has to end the deck, since a summary stands in for the closing."""
        return "summary" in self.surrounding_kinds and not self.has_closing

    def content_slides(self, chapter_count: int) -> int:
        """How many slides are left for content, in a deck with this many chapters."""
        section_slides = chapter_count if self.has_sections else 0
        return self.total - section_slides - len(self.surrounding_kinds - {"section"})

    @property
    def chapter_range(self) -> ChapterRange:
        """How many chapters the storyline may have, so that each has about two to nine slides."""
        if self.user_groups:
            return ChapterRange(len(self.user_groups), len(self.user_groups))
        room = self.content_slides(chapter_count=0)
        if self.has_sections:
            most = _clamp(self._room_for_sections(), _MIN_SECTIONS, 8)
            return ChapterRange(fewest=_clamp(math.ceil(room / 8), _MIN_SECTIONS, most), most=most)
        most = _clamp(room // 2, 1, max(4, room // 4))
        if room < 4:
            return ChapterRange(1, most)
        if room < 9 and not ("agenda" in self.surrounding_kinds and most >= _MIN_AGENDA_ITEMS):
            return ChapterRange(2, most)
        return ChapterRange(3, most)

    def share_out(self, storyline: Storyline) -> Storyline:
        """The storyline with the user's chapter names, and shares that add up and are near to the model's."""
        shares = self._shares([chapter.slides for chapter in storyline.chapters])
        chapters = []
        for index, chapter in enumerate(storyline.chapters):
            user_title = self.user_groups[index][0].chapter if self.user_groups else ""
            is_appendix = chapter.appendix and 0 < index == len(shares) - 1
            chapter = chapter.copy_with(slides=shares[index], appendix=is_appendix)
            chapters.append(chapter.copy_with(title=user_title or chapter.title))
        return storyline.copy_with(chapters=chapters)

    def _without(self, kind: str) -> "SlideBudget":
        return replace(self, surrounding_kinds=self.surrounding_kinds - {kind})

    def _room_for_sections(self) -> int:
        """How many more slides may frame the content."""
        return self.total // 4 - len(self.surrounding_kinds - {"section", "summary"})

    def _shares(self, wishes: list[int]) -> list[int]:
        """Each chapter starts with the least that it needs, and the rest is dealt out by Sainte-Laguë's method."""
        weights = [_clamp(wish, 1, self.total) for wish in wishes]
        shares = [len(group) for group in self.user_groups] or [1] * len(wishes)
        for _ in range(self.content_slides(len(wishes)) - sum(shares)):
            quotients = [weight / (share + 0.5) for weight, share in zip(weights, shares, strict=True)]
            shares[quotients.index(max(quotients))] += 1
        return shares


def _clamp(value: int, least: int, most: int) -> int:
    return max(least, min(value, most))
