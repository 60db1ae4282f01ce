"""What the user is told of a refresh: what replaced what, and each slide's changes, old beside new."""

from collections.abc import Iterator
from itertools import takewhile

from pptgraph.deck.model import Deck
from pptgraph.evidence.refreshing.changes import Changes, FigureChange, SlideChanges
from pptgraph.i18n import Phrase
from pptgraph.richtext import plain
from pptgraph.text import join_nonempty, truncate

_MAX_SLIDES = 15
_CHANGES_A_SLIDE = 5
_MAX_FLAGS_A_SLIDE = 4
_MAX_TEXT_LENGTH = 90
_MAX_REASON_LENGTH = 200
_CHARACTERS_OF_CONTEXT = 15
_NOTHING = "–"


def summary_of(changes: Changes) -> Phrase:
    """One line, for the list of versions."""
    return Phrase(
        "refreshed from {files}; changes by code: {figures}; slides written again: {slides}",
        files=", ".join(dict.fromkeys(file.new for file in changes.files)),
        figures=sum(len(slide.figures) for slide in changes.slides),
        slides=sum(bool(slide.rewritten_because) for slide in changes.slides),
    )


def report_of(changes: Changes, deck: Deck) -> list[Phrase]:
    lines = []
    for file in changes.files:
        if not file.old:
            lines.append(
                Phrase("{file} replaces none of the deck's files, and is now a further source.", file=file.new)
            )
        elif file.old != file.new:
            lines.append(Phrase("{new} replaces {old}.", new=file.new, old=file.old))
    lines += [Phrase('The column "{old}" is now "{new}".', old=one.old, new=one.new) for one in changes.columns]
    if changes.had_no_lineage:
        lines.append(
            Phrase("An earlier release made this deck and kept no queries, so its slides with data were written again.")
        )
    changed = [
        pair for pair in _numbered(changes, deck) if pair[1].figures or pair[1].wording or pair[1].rewritten_because
    ]
    listed = sorted(
        sorted(changed, key=lambda pair: not pair[1].rewritten_because)[:_MAX_SLIDES], key=lambda pair: pair[0]
    )
    for number, slide in listed:
        lines += _slide_lines(number, slide, plain(deck.slides[number - 1].title))
    if len(changed) > len(listed):
        lines.append(Phrase("• Further slides that changed: {count}", count=len(changed) - len(listed)))
    return lines


def flag_warnings(changes: Changes, deck: Deck) -> list[Phrase]:
    """What stays although the new data says otherwise."""
    warnings = []
    for number, slide in _numbered(changes, deck):
        flags = join_nonempty(*slide.flags[:_MAX_FLAGS_A_SLIDE], "…" if slide.flags[_MAX_FLAGS_A_SLIDE:] else "")
        if flags:
            warnings.append(Phrase("Slide {number} keeps what may be out of date: {flags}", number=number, flags=flags))
    return warnings


def _numbered(changes: Changes, deck: Deck) -> Iterator[tuple[int, SlideChanges]]:
    by_id = {slide.slide: slide for slide in changes.slides}
    return ((number, by_id[slide.id]) for number, slide in enumerate(deck.slides, 1) if slide.id in by_id)


def _slide_lines(number: int, slide: SlideChanges, title: str) -> Iterator[Phrase]:
    reason = truncate(slide.rewritten_because, _MAX_REASON_LENGTH)
    if reason and title != slide.old_title:
        yield Phrase(
            '• Slide {number} was written again: "{old}" → "{new}". {reason}',
            number=number,
            old=slide.old_title,
            new=title,
            reason=reason,
        )
    elif reason:
        yield Phrase("• Slide {number} was written again. {reason}", number=number, reason=reason)
    quoted = [] if reason else list(map(_around_the_difference, slide.wording))
    changes = [*sorted(slide.figures, key=_rank)[:_CHANGES_A_SLIDE], *quoted[:1]]
    more = len(slide.figures) + len(quoted) - len(changes)
    listed = "; ".join(map(_old_beside_new, changes))
    if more:
        yield Phrase("• Slide {number}: {changes}; and {count} more", number=number, changes=listed, count=more)
    elif changes:
        yield Phrase("• Slide {number}: {changes}", number=number, changes=listed)


def _around_the_difference(change: FigureChange) -> FigureChange:
    """The words of a corrected text that differ, in quotation marks and with a few on each side."""
    texts = [change.old, change.new]
    start = max(0, _shared_length(*texts) - _CHARACTERS_OF_CONTEXT)
    start = change.old.rfind(" ", 0, start) + 1 if " " in change.old else start
    common_end = _shared_length(*(text[start:][::-1] for text in texts))
    most = [max(len(text) - common_end, start) + _CHARACTERS_OF_CONTEXT - start for text in texts]
    old, new = (
        f'"{"…" if start else ""}{truncate(text[start:], size)}"' for text, size in zip(texts, most, strict=True)
    )
    return FigureChange(old=old, new=new)


def _shared_length(first: str, second: str) -> int:
    """That of the start which they have in common."""
    return len(list(takewhile(lambda pair: pair[0] == pair[1], zip(first, second, strict=False))))


def _rank(change: FigureChange) -> tuple[bool, bool]:
    """Figures that have changed come before periods, and those before values that are new or gone."""
    return not (change.old and change.new), not change.label


def _old_beside_new(change: FigureChange) -> str:
    old, new = (truncate(text, _MAX_TEXT_LENGTH) or _NOTHING for text in (change.old, change.new))
    return join_nonempty(f"{old} → {new}", change.label and f"({truncate(change.label, _MAX_TEXT_LENGTH)})")
