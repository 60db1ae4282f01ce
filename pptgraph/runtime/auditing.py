"""Checking the statements of any deck against documents, and telling what was found."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby

from langchain_core.runnables.config import ContextThreadPoolExecutor

from pptgraph import limits
from pptgraph.errors import ServiceError
from pptgraph.evidence.audit.by_code import CodeAudit
from pptgraph.evidence.audit.by_model import ModelAudit
from pptgraph.evidence.audit.lines import Line, Ruling, lines_of_blocks
from pptgraph.evidence.document import Document
from pptgraph.evidence.queries.database import database_of
from pptgraph.evidence.retrieval.document_map import maps_of_long_documents
from pptgraph.evidence.retrieval.research import Research
from pptgraph.evidence.tables.understanding import description_reply, tables_for_queries
from pptgraph.i18n import Phrase
from pptgraph.replies.asking import Asker
from pptgraph.runtime.failures import describe_cause
from pptgraph.settings import Settings
from pptgraph.text import join_nonempty, one_line, truncate

_MAX_DETAIL_LENGTH = 200
_OUTCOME_NAMES = {"contradicted": Phrase("contradicted"), "unsupported": Phrase("unsupported")}


def lines_of_pptx(data: bytes) -> list[Line]:
    from pptgraph.evidence.readers import slides  # python-pptx is slow to import

    return lines_of_blocks(slides.read(data, is_content_only=True).blocks)


def describe_counts(rulings: Sequence[Ruling]) -> Phrase:
    counts = Counter(ruling.outcome for ruling in rulings)
    return Phrase(
        "Supported: {supported}, contradicted: {contradicted}, unsupported: {unsupported}, unchecked: {unchecked}",
        supported=counts["supported"],
        contradicted=counts["contradicted"],
        unsupported=counts["unsupported"],
        unchecked=counts["unchecked"],
    )


def describe_fault(ruling: Ruling) -> tuple[Phrase, str]:
    """What is at fault, and why."""
    outcome = _OUTCOME_NAMES[ruling.outcome]
    fault = Phrase(
        "Slide {number}, {outcome}: {text}", number=ruling.line.slide, outcome=outcome, text=ruling.line.text
    )
    return fault, join_nonempty(ruling.reason, f"({ruling.place})" if ruling.place else "")


class Auditor:
    """Rules on a deck's statements. With no `asker`, or where the model fails, code alone rules, with a warning."""

    def __init__(self, settings: Settings, language: str, asker: Asker | None) -> None:
        self._settings = settings
        self._language = language
        self._asker = asker
        self.warnings: list[Phrase] = []
        if self._asker is None:
            self.warnings.append(
                Phrase(
                    "No model is configured, so only figures were checked, and not whose they are or what they measure."
                )
            )

    def rule_on(self, lines: list[Line], documents: list[Document]) -> list[Ruling]:
        documents = [self._understood(document) for document in documents]
        research = Research(maps=maps_of_long_documents(documents)).extended(documents=documents)
        database = database_of({str(index): document for index, document in enumerate(documents)})
        code = CodeAudit(research, database, self._language)
        slide_lines = [list(group) for _number, group in groupby(lines, key=lambda line: line.slide)]
        if self._asker is None:
            return [code.rule_on(line, on_slide) for on_slide in slide_lines for line in on_slide]

        model = ModelAudit(self._asker, code)

        def rule_on_batch(batch: Sequence[Line], slide: Sequence[Line]) -> list[Ruling]:
            try:
                return model.rule_on(batch, slide)
            except ServiceError as error:
                self._warn_of(error)
                return [code.rule_on(line, slide) for line in batch]

        with ContextThreadPoolExecutor(self._settings.concurrency) as pool:
            pending = [
                pool.submit(rule_on_batch, batch, on_slide)
                for on_slide in slide_lines
                for batch in model.batches(on_slide)
            ]
        return [ruling for batch in pending for ruling in batch.result()]

    def _understood(self, document: Document) -> Document:
        descriptions = {}
        for index, layout in enumerate(document.layouts[: limits.TABLES_DESCRIBED] if self._asker else []):
            assert self._asker is not None
            try:
                reply = description_reply(layout)
                descriptions[index] = self._asker.ask("describe_table", reply, file=document.name, layout=layout)
            except ServiceError as error:
                self._warn_of(error)
                break
        sheets, warnings = tables_for_queries(document, descriptions, self._language)
        self.warnings += [Phrase("{file}: {warning}.", file=document.name, warning=warning) for warning in warnings]
        return document.model_copy(update={"sheets": sheets})

    def _warn_of(self, error: ServiceError) -> None:
        detail = truncate(one_line(self._settings.redacted(str(error))), _MAX_DETAIL_LENGTH)
        cause = describe_cause(error.cause, detail)
        self.warnings.append(Phrase("Some statements were checked by code alone: {cause}", cause=cause))
