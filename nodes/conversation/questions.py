"""Answering a question about the finished deck, from its slides, its sources and new queries of its tables."""

from pptgraph.deck.base_slide import BaseSlide
from pptgraph.deck.model import Deck
from pptgraph.deck.slide_text import shown_content
from pptgraph.evidence.document import Block, Document
from pptgraph.evidence.retrieval.research import Research
from pptgraph.messages.intents import Question
from pptgraph.nodes.conversation.changes import attached_research
from pptgraph.nodes.tasks.studying import ask_tables
from pptgraph.planning.brief import Brief
from pptgraph.planning.options import Options
from pptgraph.richtext import plain
from pptgraph.runtime.conversation import history
from pptgraph.runtime.state import State
from pptgraph.runtime.step import Step
from pptgraph.text import join_nonempty

_MAX_SLIDES = 3
_PASSAGES = 5
_PASSAGES_FROM_ATTACHED_FILES = 2
_HISTORY_LINES = 2


def answer_question(state: State, step: Step, question: Question, text: str, options: Options) -> State:
    """Stream the model's answer, and return the update that adds it to the conversation. The deck is not changed."""
    version = state["versions"][-1]
    deck = step.load(Deck, version["deck"])
    research = step.research(version["research"])
    slides = _slides_in_question(deck, question)
    cited_ids: list[str] = []
    for slide in slides.values():
        cited_ids.extend(passage.id for passage in research.quoted_passages(slide.quotes))

    subject = join_nonempty(text, question.search)
    brief = step.load(Brief, version["brief"])
    with_tables = research.with_tables_of(brief.options.with_material_of(options).attachments)
    shown = {number: shown_content(slide) for number, slide in slides.items()}
    passages = ask_tables(step, with_tables, brief, "for a question", text, list(shown.values()))
    passages += attached_research(step, options).passages_about(subject, _PASSAGES_FROM_ATTACHED_FILES)
    passages += _imported_slides_as_a_source(deck).passages_about(subject, _PASSAGES * step.breadth(brief))
    passages += research.passages_about(subject, _PASSAGES * step.breadth(brief), cited_ids)
    return step.stream_text(
        "answer",
        passages=passages,
        titles=[slide.title for slide in deck.slides],
        slides=slides,
        shown=shown,
        sources={source.number: source for source in deck.sources},
        history=history(state)[-_HISTORY_LINES:],
        message=text,
    )


def _imported_slides_as_a_source(deck: Deck) -> Research:
    """They cite nothing, so what they say now is all that is known of their subject."""
    blocks = [
        Block(
            text=join_nonempty(plain(slide.title), shown_content(slide), slide.notes, by="\n"), place=f"slide {number}"
        )
        for number, slide in enumerate(deck.slides, 1)
        if slide.kind == "imported"
    ]
    return Research().extended([], [Document(name=deck.title, blocks=blocks)]) if blocks else Research()


def _slides_in_question(deck: Deck, question: Question) -> dict[int, BaseSlide]:
    numbers = [number for number in question.slides if 1 <= number <= len(deck.slides)]
    return {number: deck.slides[number - 1] for number in numbers[:_MAX_SLIDES]}
