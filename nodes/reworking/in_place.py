"""Rewriting an imported slide within its own boxes, tables and charts."""

from dataclasses import dataclass, replace
from typing import Any

from pptgraph.deck.imported import ImportedSlide
from pptgraph.deck.slide_text import shown_content
from pptgraph.errors import InputError, ServiceError
from pptgraph.evidence.checking.figure_check import FigureCheck, figure_texts, with_daggers
from pptgraph.evidence.retrieval.passages import Passage
from pptgraph.evidence.retrieval.research import Research
from pptgraph.i18n import Phrase
from pptgraph.planning.brief import Brief
from pptgraph.planning.plan import PlannedSlide
from pptgraph.replies.schema import Reply
from pptgraph.replies.slide_changes import as_shown_to_its_writer, changes_reply
from pptgraph.richtext import plain
from pptgraph.runtime.step import Step
from pptgraph.text import estimate_tokens, join_nonempty

_PASSAGES = 4
_SHARE_OF_A_PROMPT = 0.6
_ALL_BUT_THE_NOTES = ("title", "boxes", "tables", "charts", "diagrams")
_PART_NAMES = {"texts": "box", "tables": "table", "others": "diagram"}


@dataclass(frozen=True)
class InPlaceWriter:
    step: Step
    planned: PlannedSlide
    brief: Brief
    neighbours: list[str]

    def rewritten(self, slide: ImportedSlide, instruction: str, research: Research, user_text: str) -> ImportedSlide:
        """A new figure that neither the slide, the user nor a source has is objected to once, and then marked."""
        subject = f"{plain(slide.title)} {instruction} {self.planned.search}"
        quoted = [passage.id for passage in research.quoted_passages(slide.quotes)]
        passages = research.passages_about(subject, _PASSAGES, [*self.planned.passages, *quoted])
        own_words = join_nonempty(user_text, plain(slide.title), shown_content(slide), slide.notes, by="\n")
        check = FigureCheck(passages, own_words, self.brief.year)
        fixed = _ALL_BUT_THE_NOTES if self.planned.notes_only else ("title",) if self.planned.title_fixed else ()
        reply = _objecting_once(changes_reply(slide, fixed), check)
        changed = self._ask(slide, reply, instruction, passages, self.planned.id)
        unsupported = check.unsupported_claims(changed)
        marked = with_daggers(changed, [(claim.path, claim.figure.end) for claim in unsupported])
        assert isinstance(marked, ImportedSlide)
        return marked.copy_with(unverified=figure_texts(unsupported))

    def shortened_to_fit(self, slide: ImportedSlide, original: bytes) -> ImportedSlide:
        """One request for what does not fit even in smaller type. If it fails, writing the file warns of the text."""
        from pptgraph.imported.fitting import too_long  # python-pptx is slow to import

        wishes = []
        for overflow in too_long(original, slide):
            match overflow.path:
                case (str(field), int(index)) if field in _PART_NAMES:
                    name = f"{_PART_NAMES[field]} {index + 1}"
                case _:
                    name = "the title"
            wishes.append(f"{name} from {overflow.length} to {overflow.most} characters")
        if not wishes:
            return slide
        instruction = f"It does not fit. Keep every fact and figure, and shorten only: {'; '.join(wishes)}"
        try:
            reply = changes_reply(slide, ("charts", "notes"))
            return self._ask(slide, reply, instruction, [], f"{self.planned.id} shorter")
        except (ServiceError, InputError):
            return slide

    def _ask(
        self, slide: ImportedSlide, reply: Reply[ImportedSlide], instruction: str, passages: list[Passage], key: str
    ) -> ImportedSlide:
        """A slide is never shown in part, since the model would then write back only that part."""
        shown = as_shown_to_its_writer(slide)
        if estimate_tokens(shown) > self.step.prompt_tokens * _SHARE_OF_A_PROMPT:
            raise InputError(
                Phrase(
                    'The slide "{title}" is too full for one prompt: raise PPTGRAPH_PROMPT_TOKENS, or cancel.',
                    title=plain(slide.title),
                )
            )
        return self.step.ask(
            "change_slide",
            reply,
            key,
            topic=self.brief.topic,
            neighbours=self.neighbours,
            passages=passages,
            slide=shown,
            instruction=instruction,
        )


def _objecting_once(reply: Reply[ImportedSlide], check: FigureCheck) -> Reply[ImportedSlide]:
    has_objected = False

    def parse(data: Any) -> ImportedSlide:
        nonlocal has_objected
        slide = reply.parse(data)
        if (unsupported := check.unsupported_claims(slide)) and not has_objected:
            has_objected = True
            raise ValueError(f"neither the slide nor a source has {', '.join(check.objections(unsupported))}")
        return slide

    return replace(reply, parse=parse)
