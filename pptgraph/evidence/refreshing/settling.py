"""What is done with an updated slide: it stands, is corrected, is written again, or stays and is flagged."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from pptgraph.deck.base_slide import BaseSlide
from pptgraph.deck.conversion import simplest
from pptgraph.deck.slide_text import DAGGER, visible_texts
from pptgraph.evidence.checking.figure_check import FigureCheck
from pptgraph.evidence.checking.lineage import evidence_of_the_deck
from pptgraph.evidence.checking.support import best_match
from pptgraph.evidence.refreshing.changes import FigureChange
from pptgraph.evidence.refreshing.rewriter import OpenFigure
from pptgraph.evidence.refreshing.texts import NOTES, texts_of, with_values
from pptgraph.evidence.refreshing.updating import SlideUpdate
from pptgraph.evidence.refreshing.verdicts import SlideVerdict
from pptgraph.evidence.retrieval.research import Research
from pptgraph.i18n import Phrase
from pptgraph.i18n.slide_labels import labels_for
from pptgraph.planning.brief import Brief
from pptgraph.planning.plan import FRAME_KINDS
from pptgraph.richtext import plain
from pptgraph.roles import Text, TextPath
from pptgraph.text import join_nonempty, truncate

_MAX_MARKED_WORDS_LENGTH = 30
_MAX_REASONS = 3


class Settled(NamedTuple):
    slide: BaseSlide
    """With its new citations, and a dagger at all that is still old."""
    wording: list[FigureChange]
    reason: str
    """Why it is to be written again, for the user; or empty."""
    faults: list[TextPath]
    """Where it is wrong, if it is to be written again."""
    flags: list[str]


@dataclass(frozen=True)
class Settler:
    research: Research
    """The new one."""
    brief: Brief

    def settle(
        self, update: SlideUpdate, verdict: SlideVerdict | None, is_users: bool, is_typed: Callable[[Text], bool]
    ) -> Settled:
        """With no verdict, code alone decides: a turn in one of its series has the slide written again."""
        texts = update.texts
        may_be_rewritten = not is_users and update.slide.kind not in FRAME_KINDS
        wrong = [texts[number - 1] for number in dict.fromkeys(verdict.wrong_texts)] if verdict else []
        corrected: dict[TextPath, str | float] = {}
        wording = []
        refused = []
        for correction in verdict.corrections if verdict else []:
            text, new_text = texts[correction.text - 1], correction.wording.replace(DAGGER, "")
            if not new_text or new_text == text.text.replace(DAGGER, ""):
                continue
            change = FigureChange(old=plain(text.text), new=plain(new_text))
            if is_users or is_typed(text):
                refused.append((text, change))
            else:
                corrected[text.path] = new_text
                wording.append(change)

        wrong = [text for text in wrong if may_be_rewritten or text.path not in corrected]
        still_open = [
            one for one in update.open_figures if one.path not in corrected and (one.kind != "guess" or not verdict)
        ]
        outdated = [one for one in still_open if one.kind in ("lost", "turned")]
        turns = [] if verdict else update.turns
        reasons = (
            [(verdict.reason if verdict else "") or self._said(Phrase("Its finding no longer holds."))] if wrong else []
        )
        reasons = reasons or [*turns, *(self._said(_about(one)) for one in outdated)]
        if update.has_no_lineage and may_be_rewritten:
            reasons = turns = [self._said(Phrase("Its queries were not kept."))]
        reason = join_nonempty(*list(dict.fromkeys(reasons))[:_MAX_REASONS])
        faults = [*(text.path for text in wrong), *(one.path for one in outdated), *([("title",)] if turns else [])]

        is_rewritten = may_be_rewritten and bool(faults)
        stay_wrong = [text for text in wrong if not is_rewritten or is_typed(text)]
        stay_open = [one for one in still_open if not is_rewritten or one.kind == "typed"]
        flags = [self._said(_about(one)) for one in stay_open]
        if stay_wrong or (turns and not is_rewritten):
            flags.append(reason)
        flags += [
            self._said(Phrase('"{old}" should now read "{new}".', old=one.old, new=one.new)) for _text, one in refused
        ]
        flags += [self._said(_about_own_cell(cell)) for cell in update.own_cells]

        marked = [*stay_wrong, *(text for text, _change in refused)]
        slide = _marked(with_values(update.slide, corrected), marked, still_open)
        slide = self._cited(slide, update, is_corrected=bool(corrected))
        return Settled(
            slide, wording, reason if is_rewritten else "", faults if is_rewritten else [], list(dict.fromkeys(flags))
        )

    def _said(self, phrase: Phrase) -> str:
        return phrase.in_language(self.brief.reply_language)

    def _cited(self, slide: BaseSlide, update: SlideUpdate, is_corrected: bool) -> BaseSlide:
        """The check by code, as for a new slide. The daggers that the slide has already stay."""
        marks = slide.unverified
        slide = slide.copy_with(unverified=[])
        seen = [*update.passages, *evidence_of_the_deck(slide.notes, self.research)]
        check = FigureCheck(update.passages, self.brief.user_text, self.brief.year, seen)
        if is_corrected:
            matches = [best_match(claim, seen) for claim in check.unsupported_claims(slide) if claim.is_telling]
            check = replace(
                check, cited=[*check.cited, *{match.passage.id: match.passage for match in matches if match}.values()]
            )
        if slide.kind in FRAME_KINDS:
            check = replace(check.narrowed_to(slide), seen=seen)
        slide = check.with_notes_checked(check.annotated(slide), labels_for(self.brief.language))
        return simplest(slide.copy_with(unverified=list(dict.fromkeys([*marks, *slide.unverified]))))


def _marked(slide: BaseSlide, wrong: Sequence[Text], open_figures: Sequence[OpenFigure]) -> BaseSlide:
    """With a dagger after each wrong text and each guess, and with all that has one listed as unverified."""
    texts = {text.path: text.text for text in texts_of(slide)}
    marked: dict[TextPath, str] = {}
    for figure in open_figures:
        text = marked.get(figure.path) or texts.get(figure.path, "")
        if figure.kind == "guess" and figure.shown in text:
            marked[figure.path] = text.replace(figure.shown, figure.shown + DAGGER, 1)
    unmarked = [text for text in wrong if DAGGER not in marked.get(text.path, text.text)]
    marked |= {text.path: text.text + DAGGER for text in unmarked}
    slide = with_values(slide, marked)

    with_daggers = [plain(text) for text in visible_texts(slide).values() if DAGGER in text]
    earlier = [words for words in slide.unverified if any(words.rstrip("…") in text for text in with_daggers)]
    figures = [one.shown for one in open_figures if one.path[0] != NOTES]
    words = [truncate(plain(text.text), _MAX_MARKED_WORDS_LENGTH) for text in unmarked if text.path[0] != NOTES]
    return slide.copy_with(unverified=list(dict.fromkeys([*earlier, *figures, *words])))


def _about(figure: OpenFigure) -> Phrase:
    name = f"{figure.shown} ({figure.label})" if figure.label else figure.shown
    if figure.kind == "lost":
        return Phrase("The new files do not have {figure}.", figure=name)
    if figure.kind == "guess":
        return Phrase("{figure} may stand for another figure of the data.", figure=name)
    return Phrase("{figure} is now {value}.", figure=name, value=figure.now)


def _about_own_cell(cell: FigureChange) -> Phrase:
    return Phrase(
        "You set {label} to {own}, and the data has {value}.", label=cell.label, own=cell.old, value=cell.new or "–"
    )
