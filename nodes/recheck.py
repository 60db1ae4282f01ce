"""RECHECK: code carries the new figures into every slide, and the model says which slides no longer hold.

What it leaves is a plan in which only those are written. A slide that is the user's own is never one of them.
"""

from pptgraph.deck.imported import ImportedSlide
from pptgraph.deck.slide_pictures import pictures_of
from pptgraph.deck.slide_text import DAGGER
from pptgraph.evidence.refreshing.carried import outdated_figures
from pptgraph.evidence.refreshing.changes import SlideChanges
from pptgraph.evidence.refreshing.settling import Settled, Settler
from pptgraph.evidence.refreshing.succession import Succession
from pptgraph.evidence.refreshing.updating import SlideUpdate, SlideUpdater
from pptgraph.evidence.refreshing.verdicts import Recheck, SlideVerdict
from pptgraph.evidence.retrieval.research import Research
from pptgraph.i18n import Phrase
from pptgraph.nodes.refreshing.places import OldSlide, old_slides, place_of, with_agenda_following
from pptgraph.nodes.refreshing.work import Reruns, changes_in, work_in
from pptgraph.nodes.research.outcomes import blocking_failure
from pptgraph.nodes.tasks.rechecking import RECHECK_TASK, RecheckJob, SlideUpdates
from pptgraph.planning.plan import FRAME_KINDS, place_for
from pptgraph.richtext import plain
from pptgraph.runtime.node import Assignment, Parallel, StateNode
from pptgraph.runtime.state import CLEAR, State, brief_of, plan_as_json
from pptgraph.runtime.step import Step

# A slide's texts and its sources take about this many tokens.
_TOKENS_A_SLIDE = 3000
_SLIDES_A_CALL = (2, 6)
_OLD_PICTURE = Phrase("Its picture is from the file that was replaced.")
_SPEAKING_OF_THE_DECK = (*FRAME_KINDS, "summary", "closing")


def begin(state: State, step: Step) -> State:
    """Bring each slide up to date, and deal out those that are to be judged."""
    brief = brief_of(state)
    work = work_in(state)
    if work.updates:
        return {"faults": CLEAR}
    old, new = step.research(state["versions"][-1]["research"]), step.research(state["research"])
    reruns = step.load(Reruns, work.reruns).by_passage
    succession = Succession(old, new, work.replaced_sources, reruns, brief.user_text)
    updater = SlideUpdater(succession, brief.language, brief.reply_language)
    updates = {}
    flags = {}
    for number, one in enumerate(old_slides(state, step), 1):
        found = [_OLD_PICTURE] if _has_old_picture(one, old, new) else []
        if isinstance(one.slide, ImportedSlide):
            found += outdated_figures(one.slide, succession, brief.language)
        elif one.slide.kind != "sources":
            updates[number] = updater.update(one.slide, one.is_users, one.is_typed)
        flags[number] = list(dict.fromkeys(flag.in_language(brief.reply_language) for flag in found))

    has_news = any(_has_news(update, old) for update in updates.values())
    updates = {
        number: update
        for number, update in updates.items()
        if update.is_touched or (has_news and update.slide.main_kind in _SPEAKING_OF_THE_DECK)
    }
    to_judge = [number for number, update in updates.items() if not _is_written_anyway(update)]
    advances = [advance for rerun in reruns.values() for advance in rerun.advances]
    coverage = [f"{one.old[0]} to {one.old[-1]}, and now {one.new[0]} to {one.new[-1]}" for one in advances]
    stored = SlideUpdates(by_number=updates, flags=flags, coverage=list(dict.fromkeys(coverage)))
    batches = _batches(to_judge, step) if has_news and not brief.has_weak_model else []
    return {"refresh": work.copy_with(updates=step.save(stored), batches=batches).model_dump(), "faults": CLEAR}


def missing_tasks(state: State) -> list[Assignment]:
    work = work_in(state)
    brief = brief_of(state).for_parallel_task()
    tasks = [
        RECHECK_TASK.assign(
            f"{RECHECK_TASK.name} {numbers[0]}", RecheckJob(brief=brief, updates=work.updates, numbers=numbers)
        )
        for numbers in work.batches
    ]
    return [task for task in tasks if task.key not in state["verdicts"]]


def join(state: State, step: Step) -> State:
    """A slide that the model could not judge is settled by code alone, and the result says so."""
    if failure := blocking_failure(state, (RECHECK_TASK,)):
        return {"failure": failure}
    brief = brief_of(state)
    stored = step.load(SlideUpdates, work_in(state).updates)
    updates = stored.by_number
    research = step.research(state["research"])
    research = research.with_passages(one for update in updates.values() for one in update.passages if one.calculation)
    verdicts = _verdicts(state)
    slides = old_slides(state, step)
    settler = Settler(research, brief)
    settled = {
        number: settler.settle(updates[number], verdicts.get(number), old.keeps_its_words, old.is_typed)
        for number, old in enumerate(slides, 1)
        if number in updates
    }
    news = list(dict.fromkeys(one.reason for number, one in settled.items() if one.reason and number in verdicts))
    plan = [
        place_of(old, updates[number], settled[number], news, bool(research.tables))
        if number in updates
        else place_for(old.slide)
        for number, old in enumerate(slides, 1)
    ]
    records = [
        _record(old, updates.get(number), settled.get(number), stored.flags.get(number, []))
        for number, old in enumerate(slides, 1)
    ]
    changes = changes_in(state, step).copy_with(
        slides=[one for one in records if one.figures or one.wording or one.rewritten_because or one.flags],
        had_no_lineage=any(update.has_no_lineage for update in updates.values()),
    )
    return {
        **step.warn(state, [warning.in_language(brief.reply_language) for warning in _unjudged_warnings(state)]),
        "plan": plan_as_json(with_agenda_following(plan, slides)),
        # RENDER would check a user's slide afresh, and take the daggers from the old figures that they typed.
        "written": {one.id: one.slide.model_dump() for one in plan if one.user_edited and one.slide},
        "research": step.save(research),
        "refresh": work_in(state).copy_with(changes=step.save(changes)).model_dump(),
        "verdicts": CLEAR,
    }


RECHECK = StateNode("RECHECK", Phrase("Seeing what still holds"), begin, Parallel((RECHECK_TASK,), missing_tasks, join))


def _has_news(update: SlideUpdate, old: Research) -> bool:
    has_new_evidence = any(passage.id not in old.by_id for passage in update.passages)
    return update.is_touched and bool(
        update.changes or update.open_figures or has_new_evidence or update.has_lost_a_result
    )


def _is_written_anyway(update: SlideUpdate) -> bool:
    return update.has_no_lineage and update.slide.kind not in FRAME_KINDS


def _batches(numbers: list[int], step: Step) -> list[list[int]]:
    """As few as will do, and of like sizes."""
    fewest, most = _SLIDES_A_CALL
    room = max(fewest, min(most, step.prompt_tokens // _TOKENS_A_SLIDE))
    count = -(-len(numbers) // room)
    return [numbers[index * len(numbers) // count : (index + 1) * len(numbers) // count] for index in range(count)]


def _verdicts(state: State) -> dict[int, SlideVerdict]:
    rechecks = [Recheck.model_validate(data) for data in state["verdicts"].values()]
    return {verdict.slide: verdict for recheck in rechecks for verdict in recheck.slides}


def _record(old: OldSlide, update: SlideUpdate | None, settled: Settled | None, flags: list[str]) -> SlideChanges:
    return SlideChanges(
        slide=old.slide.id,
        old_title=plain(old.slide.title).replace(DAGGER, ""),
        figures=update.changes if update else [],
        wording=settled.wording if settled else [],
        rewritten_because=settled.reason if settled else "",
        flags=[*(settled.flags if settled else []), *flags],
    )


def _has_old_picture(old: OldSlide, old_research: Research, research: Research) -> bool:
    gone = {one.picture.file for one in old_research.pictures} - {one.picture.file for one in research.pictures}
    return any(picture.file in gone for picture in pictures_of(old.slide))


def _unjudged_warnings(state: State) -> list[Phrase]:
    if failures := list(state["faults"].values()):
        return [
            Phrase(
                "The model could not judge whether all the wording still holds ({detail}): read the slides through.",
                detail=failures[0]["detail"],
            )
        ]
    if brief_of(state).has_weak_model:
        return [Phrase("Only code has judged whether the wording still holds: read the slides through.")]
    return []
