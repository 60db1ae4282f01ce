"""One imported slide's task. Each of its replies is stored as it arrives, so it needs only one step."""

from pptgraph.deck.base_slide import BaseSlide
from pptgraph.deck.imported import ImportedSlide
from pptgraph.deck.slide_text import without_unverified_marks
from pptgraph.deck.slides import Slide
from pptgraph.events import SlideEvent
from pptgraph.i18n import Phrase
from pptgraph.models import FrozenModel
from pptgraph.nodes.reworking.in_place import InPlaceWriter
from pptgraph.nodes.reworking.redesigning import Redesigner
from pptgraph.nodes.reworking.translating import Terms, is_translated, translated, without_translation
from pptgraph.planning.brief import Brief
from pptgraph.planning.plan import PlannedSlide
from pptgraph.richtext import plain
from pptgraph.runtime.node import Task, TaskNode
from pptgraph.runtime.state import Json
from pptgraph.runtime.step import Step


class ReworkJob(FrozenModel):
    brief: Brief
    planned: PlannedSlide
    number: int
    total: int
    neighbours: list[str]
    """The titles around it."""
    # The keys of stored files.
    research: str
    user_text: str
    terms: str = ""


class Reworked(FrozenModel):
    slide: Slide
    warnings: list[str] = []


def rework(task: Task[ReworkJob], step: Step) -> Json:
    """Rewrite, translate and redesign the slide, in that order and as far as each is asked for."""
    job = task.job
    planned = job.planned
    assert isinstance(planned.slide, ImportedSlide)
    slide = planned.slide
    original = step.services.file(step.thread_id, slide.file)
    language = planned.language or job.brief.language
    writer = InPlaceWriter(step, planned, job.brief, job.neighbours)

    if instruction := without_translation(planned.instruction):
        user_text = step.blobs.load(job.user_text).decode()
        slide = writer.rewritten(without_unverified_marks(slide), instruction, step.research(job.research), user_text)
    if is_translated(planned):
        terms = step.load(Terms, job.terms) if job.terms else Terms()
        slide = translated(slide, language, terms, job.brief.topic, step, planned.id)
    result: BaseSlide = slide
    warnings: list[Phrase] = []
    if planned.redesign:
        result, warnings = Redesigner(step, planned, job.brief, job.number, job.neighbours).rebuilt(slide, original)
    if isinstance(result, ImportedSlide) and planned.instruction and not planned.notes_only:
        result = writer.shortened_to_fit(result, original)

    title = plain(result.title)
    step.emit(SlideEvent(type="slide", number=job.number, total=job.total, kind=result.main_kind, title=title))
    told = [warning.in_language(step.language) for warning in warnings]
    reworked = Reworked.model_validate({"slide": result, "warnings": told})
    return {"found": {REWORK_TASK.name + planned.id: step.save(reworked)}}


REWORK_TASK = TaskNode("imported_slide", ReworkJob, (rework,))
