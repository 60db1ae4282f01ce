"""One slide: written, repaired if its sources lack a figure, and shortened if it does not fit.

Each step hands the next a draft. Until the last step, a draft's `cites` count the passages that the writer was shown.
"""

from dataclasses import replace

from pptgraph.composition.fit import fit
from pptgraph.composition.page import InDeck
from pptgraph.deck.base_slide import BaseSlide
from pptgraph.deck.conversion import blocks_of
from pptgraph.deck.slide_pictures import map_picture_places
from pptgraph.errors import ServiceError
from pptgraph.events import SlideEvent
from pptgraph.evidence.checking.claims import claims_of
from pptgraph.evidence.checking.figure_check import FigureCheck, figure_texts
from pptgraph.evidence.checking.lineage import evidence_of_the_deck
from pptgraph.evidence.retrieval.passages import Passage
from pptgraph.i18n.slide_labels import labels_for
from pptgraph.nodes.tasks.slide_job import SlideEvidence, SlideJob
from pptgraph.nodes.tasks.studying import ask_tables
from pptgraph.nodes.tasks.writer import Writer, as_writer_json
from pptgraph.parts import Picture
from pptgraph.planning.plan import FRAME_KINDS, PlannedSlide
from pptgraph.replies.texts import texts_reply
from pptgraph.richtext import plain
from pptgraph.runtime.node import Task, TaskNode
from pptgraph.runtime.state import Json, parse_slide
from pptgraph.runtime.step import Step
from pptgraph.text import join_nonempty

_KINDS_MADE_OF_FIGURES = ("chart", "scatter", "heat", "numbers", "hero", "share")
_SIMPLEST_FORM = "bullets"


def write(task: Task[SlideJob], step: Step) -> Json:
    """Write the slide, or only its notes. A model that cannot fill a new slide's blocks is asked for a plain list."""
    job = task.job
    evidence = SlideEvidence(passages=_own_results(job, step))
    writer = Writer(job, step, evidence.passages)
    if writer.old_slide and job.planned.notes_only:
        (notes,) = step.ask("notes", texts_reply(1), job.call_key, **writer.prompt_values)
        return {"draft": writer.old_slide.copy_with(notes=plain(notes), cites=[]).model_dump()}
    is_simple = False
    try:
        written = step.ask("slide", writer.reply, job.call_key, **writer.prompt_values)
    except ServiceError as error:
        if error.cause != "reply" or not _can_be_simpler(job.planned):
            raise
        is_simple = True
        writer = Writer(_simplified(job), step, evidence.passages)
        written = step.ask("slide", writer.reply, f"{job.call_key} simple", **writer.prompt_values)
    return {
        "draft": writer.with_fixed_parts(written.value).model_dump(),
        "as_written": written.as_written,
        "breadth": writer.breadth,
        "is_simple": is_simple,
        "evidence": evidence.with_passages(written.passages).model_dump(),
    }


def repair(task: Task[SlideJob], step: Step) -> Json:
    """Ask once more if the draft has figures that the passages it cites do not. A reply with more of them is unused."""
    draft = _draft_of(task)
    writer = _writer_of_draft(task, step)
    if draft is None or not writer.research.sources or task.job.planned.notes_only:
        return {}
    check = writer.figure_check(draft)
    unsupported = check.unsupported_claims(draft)
    if not unsupported:
        return {}
    first_reply = task.so_far.get("as_written") or as_writer_json(draft, with_cites=True)
    repaired = step.ask_to_repair(
        "slide", writer.reply, task.job.call_key, first_reply, check.objections(unsupported), **writer.prompt_values
    )
    if repaired is None:
        return {}
    title_was_wrong = any(claim.path == ("title",) for claim in unsupported)
    slide = writer.with_fixed_parts(repaired.value, keep_title=not title_was_wrong)
    evidence = _evidence_of(task).with_passages(repaired.passages)
    still_unsupported = _writer_with(evidence, task, step).figure_check(slide).unsupported_claims(slide)
    if len(figure_texts(still_unsupported)) > len(figure_texts(unsupported)):
        return {}
    remaining = {claim.figure.number for claim in claims_of(slide)}
    removed = figure_texts([claim for claim in unsupported if claim.figure.number not in remaining])
    return {"draft": slide.model_dump(), "evidence": evidence.copy_with(removed=removed).model_dump()}


def shorten(task: Task[SlideJob], step: Step) -> Json:
    """Ask once to shorten a draft that does not fit, check its figures, and hand the slide in.

    If it is still too long, its tail is shown in the notes.
    """
    slide = _draft_of(task)
    if slide is None:
        return {}
    job = task.job
    writer = _writer_of_draft(task, step)
    if not job.planned.notes_only and not _fits(slide, job, step):
        slide = _shortened(slide, task, writer, step)
    slide = _checked(slide, writer, job)
    title = plain(slide.title)
    step.emit(SlideEvent(type="slide", number=job.number, total=job.total, kind=slide.main_kind, title=title))
    evidence = _evidence_of(task)
    found = {} if evidence == SlideEvidence() else {f"{SLIDE_TASK.name} {job.call_key}": step.save(evidence)}
    return {"written": {task.key: slide.model_dump()}, "found": found}


SLIDE_TASK = TaskNode("slide", SlideJob, (write, repair, shorten))


def _can_be_simpler(planned: PlannedSlide) -> bool:
    """A slide that is rewritten would lose what it has."""
    return planned.slide is None and planned.forms not in ([], [_SIMPLEST_FORM])


def _own_results(job: SlideJob, step: Step) -> list[Passage]:
    """The answers to what the slide still has to ask the user's tables."""
    planned = job.planned
    if not planned.to_calculate:
        return []
    wanted = join_nonempty(planned.title, planned.to_calculate, by=": ")
    slides = [as_writer_json(slide) for slide in planned.old_slides]
    return ask_tables(step, step.research(job.research), job.brief, f"for {job.call_key}", wanted, slides)


def _simplified(job: SlideJob) -> SlideJob:
    forms = [form for form in job.planned.forms if form == "picture"] + [_SIMPLEST_FORM]
    return job.copy_with(planned=job.planned.showing(forms, "abreast"))


def _writer_of_draft(task: Task[SlideJob], step: Step) -> Writer:
    return _writer_with(_evidence_of(task), task, step)


def _writer_with(evidence: SlideEvidence, task: Task[SlideJob], step: Step) -> Writer:
    job = _simplified(task.job) if task.so_far.get("is_simple") else task.job
    return Writer(job, step, evidence.passages, task.so_far.get("breadth", 1))


def _evidence_of(task: Task[SlideJob]) -> SlideEvidence:
    return SlideEvidence.model_validate(task.so_far.get("evidence", {}))


def _draft_of(task: Task[SlideJob]) -> BaseSlide | None:
    """None if writing failed."""
    draft = task.so_far.get("draft")
    return parse_slide(draft) if draft else None


def _fits(slide: BaseSlide, job: SlideJob, step: Step) -> bool:
    # It must leave room for the picture that is being made beside it.
    slide = map_picture_places(slide, lambda _picture: Picture(file=""))
    return fit(slide, step.theme(job.brief), InDeck(language=job.brief.language)) is not None


def _shortened(slide: BaseSlide, task: Task[SlideJob], writer: Writer, step: Step) -> BaseSlide:
    """The slide with fewer words or boxes, and its citations and data as they were. Unchanged if the call fails."""
    reply = writer.reply_to_shorten(slide)
    try:
        shorter = step.ask("shorten", reply, task.job.call_key, language=writer.language, slide=as_writer_json(slide))
    except ServiceError:
        return slide
    shorter = shorter.copy_with(cites=slide.cites, subtitle=slide.subtitle, footnote=slide.footnote)
    return shorter.copy_with(title=slide.title) if task.job.planned.title_fixed else shorter


def _checked(slide: BaseSlide, writer: Writer, job: SlideJob) -> BaseSlide:
    """With no source at all there is nothing to check against, and a slide of figures says that they are made up."""
    check = writer.figure_check(slide)
    labels = labels_for(job.brief.language)
    if writer.research.sources:
        if job.planned.slide and job.planned.notes_only and not job.planned.user_edited:
            # What it shows has been checked, against passages that the writer of its notes may not have had.
            slide = job.planned.slide.copy_with(notes=slide.notes)
        else:
            slide = check.annotated(slide)
        if job.brief.purpose == "lesson":  # Its notes hold the answers to exercises, which no source has.
            return slide
        if job.planned.kind in FRAME_KINDS or job.planned.draws_on_the_others:
            check = replace(check, seen=[*check.seen, *evidence_of_the_deck(slide.notes, writer.research)])
        return check.with_notes_checked(slide, labels)
    is_invented = _shows_invented_figures(slide, check)
    own_footnote = "" if slide.footnote == labels.illustrative else slide.footnote
    return slide.copy_with(cites=[], footnote=own_footnote or (labels.illustrative if is_invented else ""))


def _shows_invented_figures(slide: BaseSlide, check: FigureCheck) -> bool:
    """Whether it is a slide of figures, and the user did not type them all."""
    if not any(block.kind in _KINDS_MADE_OF_FIGURES for block in blocks_of(slide)):
        return False
    # The "one" or "一" of any sentence would pass for the user's own figure.
    has_only_ones = {claim.figure.number for claim in claims_of(slide)} == {1}
    return has_only_ones or bool(replace(check, cited=[]).unsupported_claims(slide))
