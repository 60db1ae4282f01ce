"""Which of a deck's files each new file replaces."""

from collections.abc import Collection, Mapping
from pathlib import PurePath

from pptgraph.evidence.document import Document
from pptgraph.evidence.refreshing.questions import Answers, Question, Unsettled, listed
from pptgraph.evidence.retrieval.ranking import terms
from pptgraph.i18n import Phrase

_MIN_LIKENESS = 0.5
_MIN_LEAD = 0.1
_COMPARED_CHARACTERS = 20_000


def pair_files(old: Mapping[str, Document], new: Mapping[str, Document], answers: Answers) -> dict[str, str]:
    """For the key of each old document that is replaced, that of the new one. Raises Unsettled if one is not plain.

    The same name decides; or else the same columns or words; or else that each is the only document.
    """
    pairs = {
        old_key: new_key
        for new_key, document in new.items()
        for old_key, earlier in old.items()
        if earlier.name.casefold() == document.name.casefold()
    }
    unpaired = {key: document for key, document in new.items() if key not in pairs.values()}
    questions = []
    for new_key, document in unpaired.items():
        kind = _kind_of(document)
        rivals = {key: earlier for key, earlier in old.items() if key not in pairs and _kind_of(earlier) == kind}
        is_alone = [_kind_of(other) for other in unpaired.values()].count(kind) == 1
        question = _question(document, [earlier.name for earlier in rivals.values()])
        if question.key in answers:
            pairs |= {key: new_key for key, earlier in rivals.items() if earlier.name == answers[question.key]}
        elif old_key := _plain_choice(document, rivals, is_alone):
            pairs[old_key] = new_key
        elif rivals:
            questions.append(question)
    if questions:
        raise Unsettled(questions)
    return pairs


def likeness(some: Collection[object], others: Collection[object]) -> float:
    """The share of the smaller set that is in the other too."""
    return len(set(some) & set(others)) / max(1, min(len(set(some)), len(set(others))))


def clear_best(scores: Mapping[str, float]) -> str | None:
    """The one that is much alike, and more so than any other."""
    ranked = sorted(scores, key=scores.__getitem__, reverse=True)
    if not ranked or scores[ranked[0]] < _MIN_LIKENESS:
        return None
    has_a_rival = len(ranked) > 1 and scores[ranked[0]] - scores[ranked[1]] < _MIN_LEAD
    return None if has_a_rival else ranked[0]


def _kind_of(document: Document) -> str:
    if document.sheets:
        return "tables"
    return "text" if document.blocks else "picture"


def _plain_choice(document: Document, rivals: Mapping[str, Document], is_alone: bool) -> str | None:
    stem = PurePath(document.name).stem.casefold()
    same_stem = {key: float(PurePath(earlier.name).stem.casefold() == stem) for key, earlier in rivals.items()}
    contents = _contents_of(document)
    alike = {key: likeness(contents, _contents_of(earlier)) for key, earlier in rivals.items()}
    is_the_only_text = is_alone and len(rivals) == 1 and _kind_of(document) == "text"
    return clear_best(same_stem) or clear_best(alike) or (next(iter(rivals)) if is_the_only_text else None)


def _contents_of(document: Document) -> list[str]:
    if document.sheets:
        return [column.name.casefold() for sheet in document.sheets for column in sheet.columns]
    return terms(" ".join(block.text for block in document.blocks)[:_COMPARED_CHARACTERS])


def _question(document: Document, names: list[str]) -> Question:
    options = list(dict.fromkeys(names))
    wording = Phrase(
        'Which file does {file} replace: {options}? Say "none" to add it as a further source.',
        file=document.name,
        options=listed(options),
    )
    if len(options) == 1:
        wording = Phrase(
            'Does {file} replace {old}? Say "no" to add it as a further source.', file=document.name, old=options[0]
        )
    return Question(f"file {document.name}", wording, options)
