"""A deck has exactly its length, of which the slides around the content take little."""

import pytest

from pptgraph import limits
from pptgraph.deck.slides import STRUCTURAL_KINDS
from pptgraph.messages.request import RequestReading, apply_reading
from pptgraph.planning.brief import Brief
from pptgraph.planning.budget import SlideBudget
from pptgraph.planning.first_plan import build_plan
from pptgraph.planning.plan import PlannedSlide
from pptgraph.planning.storyline import Chapter, Storyline


def brief_for(message="tea", **fields):
    return Brief(user_messages=[message], reply_language="en", today="2026-12-26", **fields)


def storyline_of(chapter_count, has_appendix=False, **fields):
    chapters = [Chapter(title=f"Part {index}", point="It holds", slides=2) for index in range(chapter_count)]
    chapters[-1] = chapters[-1].copy_with(appendix=has_appendix)
    return Storyline(title="Tea", subtitle="Why now", chapters=chapters, conclusion="Drink it", **fields)


def plan_for(brief, storyline, source_count=5):
    budget = SlideBudget.for_brief(brief, source_count)
    storyline = budget.share_out(storyline)
    outlines = [[PlannedSlide(kind="table")] * chapter.slides for chapter in storyline.chapters]
    return build_plan(brief, budget, storyline, outlines)


@pytest.mark.parametrize("purpose", ["talk", "review"])
@pytest.mark.parametrize("source_count", [0, 5])
def test_frames_are_at_most_a_quarter_from_twelve_slides(purpose, source_count):
    for total in range(1, limits.GENERATED_SLIDES + 1):
        brief = brief_for(slides=total, purpose=purpose)
        for chapter_count in SlideBudget.for_brief(brief, source_count).chapter_range:
            plan = plan_for(brief, storyline_of(chapter_count), source_count)
            frames = [planned for planned in plan if planned.kind in STRUCTURAL_KINDS]
            assert len(plan) == total
            assert total < 12 or len(frames) <= total / 4


def test_one_or_two_sources_get_no_list():
    last_kinds = [plan_for(brief_for(slides=10), storyline_of(3), count)[-1].kind for count in (1, 2, 3)]
    assert last_kinds == ["closing", "closing", "sources"]


def test_a_review_opens_with_its_summary_and_the_decision():
    plan = plan_for(brief_for(slides=10, purpose="review"), storyline_of(3, decisions=["Cap the discounts"]))
    assert plan[1].forms == ["summary", "numbered"]
    assert "Cap the discounts" in plan[1].point
    assert "agenda" not in [planned.kind for planned in plan]


@pytest.mark.parametrize(("purpose", "last_kind"), [("review", "table"), ("proposal", "closing")])
@pytest.mark.parametrize("has_appendix", [False, True])
def test_only_the_summary_and_the_talks_last_slide_have_the_decisions(purpose, last_kind, has_appendix):
    storyline = storyline_of(3, has_appendix, decisions=["Cap prices", "Close vans"])
    plan = plan_for(brief_for(slides=12, purpose=purpose), storyline, source_count=1)
    last = [planned for planned in plan if not planned.appendix][-1]
    assert [planned for planned in plan if "(1) Cap prices; (2) Close vans" in planned.point] == [plan[1], last]
    assert last.kind == last_kind


def test_a_review_that_was_shared_out_around_a_closing_keeps_it_and_its_decision():
    brief = brief_for(slides=12, purpose="review")
    outlines = [[PlannedSlide(kind="table")] * 3] * 3
    plan = build_plan(brief, SlideBudget.for_brief(brief, 1), storyline_of(3, decision="Cap prices"), outlines)
    assert (len(plan), plan[-1].kind) == (12, "closing")
    assert "Cap prices" in plan[1].point


def test_an_appendix_stands_after_the_conclusion():
    plan = plan_for(brief_for(slides=9), storyline_of(3, has_appendix=True))
    ending = [(planned.kind, planned.appendix) for planned in plan[-4:]]
    assert ending == [("closing", False), ("table", True), ("table", True), ("sources", False)]


def test_chapters_that_were_shared_out_around_sections_still_fill_the_deck():
    brief = brief_for(slides=20)
    outlines = [[PlannedSlide(kind="table")] * 3] * 4
    plan = build_plan(brief, SlideBudget.for_brief(brief, 1), storyline_of(4), outlines)
    assert len(plan) == 20


@pytest.mark.parametrize(
    ("message", "slides_said", "slides"),
    [
        ("a 15-minute talk on tea", "", 11),
        ("a 15-minute talk on tea", "15-minute", 11),
        ("15-minute, 6 slides", "6", 6),
    ],
)
def test_minutes_set_the_slides_unless_the_user_has(message, slides_said, slides):
    reading = RequestReading(topic="tea", minutes_said="15-minute", minutes=15, slides_said=slides_said, slides=6)
    brief = apply_reading(brief_for(message), reading).brief
    assert (brief.minutes, brief.slides, "slides" in brief.missing) == (15, slides, False)
    assert brief.spoken_words(10) == 200


def test_a_presenter_and_a_date_are_only_ever_the_users():
    reading = RequestReading(topic="tea", presenter_said="the ward team", date_said="3 March")
    brief = apply_reading(brief_for("tea, given by the ward team"), reading).brief
    cover = plan_for(brief, storyline_of(3))[0].slide
    assert (cover.presenter, cover.date) == ("the ward team", "")


@pytest.mark.parametrize("source_count", [0, 5])
def test_an_agenda_lists_at_least_three_chapters(source_count):
    budgets = [SlideBudget.for_brief(brief_for(slides=total), source_count) for total in range(1, 40)]
    assert {budget.chapter_range.fewest >= 3 for budget in budgets if "agenda" in budget.surrounding_kinds} == {True}


@pytest.mark.parametrize("purpose", ["pitch", "lesson", "paper"])
def test_a_short_deck_that_unfolds_has_no_agenda(purpose):
    kinds = {total: SlideBudget.for_brief(brief_for(slides=total, purpose=purpose), 1) for total in (12, 16)}
    assert "agenda" not in kinds[12].surrounding_kinds
    assert "agenda" in kinds[16].surrounding_kinds


def test_a_teacher_speaks_for_a_third_of_a_lesson():
    assert brief_for(minutes=45, purpose="lesson").spoken_words(13) == 150
