"""What is done with an updated slide: it stands, is corrected, is written again, or stays and is flagged."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from pptgraph.blocks.data import sorted_by_value
from pptgraph.deck.base_slide import BaseSlide
from pptgraph.deck.conversion import as_block_slide, blocks_of, simplest
from pptgraph.deck.rearranging import with_block_replaced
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
        corrections = _corrections(texts, verdict)
        refused = {text: wording for text, wording in corrections.items() if is_users or is_typed(text)}
        made = {text: wording for text, wording in corrections.items() if text not in refused}
        corrected = {text.path: wording for text, wording in made.items()}

        wrong = [texts[number - 1] for number in dict.fromkeys(verdict.wrong_texts)] if verdict else []
        wrong = [text for text in wrong if may_be_rewritten or text not in made]
        confirmed = [one for number, one in enumerate(update.guesses, 1) if verdict and number in verdict.confirmed]
        still_open = [one for one in update.open_figures if one not in confirmed and one.path not in corrected]
        outdated = [one for one in still_open if one.kind in ("lost", "turned")]
        objections = self._objections(update, verdict, wrong, may_be_rewritten)
        faults = [*(text.path for text in wrong), *(one.path for one in outdated)]
        if objections and not wrong:
            faults.append(("title",))

        is_rewritten = may_be_rewritten and bool(faults)
        staying = {text.path for text in texts if is_typed(text)}
        stay_wrong = [text for text in wrong if not is_rewritten or text.path in staying]
        flags = [self._said(_about(one)) for one in still_open if not is_rewritten or one.path in staying]
        flags += objections if stay_wrong or not is_rewritten else []
        flags += [self._said(_about_refused(text, wording)) for text, wording in refused.items()]
        flags += [self._said(_about_own_cell(cell)) for cell in update.own_cells]

        slide = _marked(with_values(update.slide, corrected), [*stay_wrong, *refused], still_open)
        slide = _ranked_again(slide, update.rankings)
        reasons = dict.fromkeys(objections or [self._said(_about(one)) for one in outdated])
        return Settled(
            slide=self._cited(slide, update, is_corrected=bool(made), is_rewritten=is_rewritten),
            wording=[FigureChange(old=plain(text.text), new=plain(wording)) for text, wording in made.items()],
            reason=join_nonempty(*list(reasons)[:_MAX_REASONS]) if is_rewritten else "",
            faults=faults if is_rewritten else [],
            flags=list(dict.fromkeys(flags)),
        )

    def _objections(
        self, update: SlideUpdate, verdict: SlideVerdict | None, wrong: Sequence[Text], may_be_rewritten: bool
    ) -> list[str]:
        """Why the slide as a whole no longer holds, if it does not."""
        if update.has_no_lineage and may_be_rewritten:
            return [self._said(Phrase("Its queries were not kept."))]
        if verdict is None:
            return update.turns
        return [verdict.reason or self._said(Phrase("Its finding no longer holds."))] if wrong else []

    def _said(self, phrase: Phrase) -> str:
        return phrase.in_language(self.brief.reply_language)

    def _cited(self, slide: BaseSlide, update: SlideUpdate, is_corrected: bool, is_rewritten: bool) -> BaseSlide:
        """The check by code, as for a new slide. The daggers that the slide has already stay.

        A chart that is about to be written again does not become a table for its old values.
        """
        marks = slide.unverified
        slide = slide.copy_with(unverified=[])
        seen = [*update.passages, *update.behind_notes, *evidence_of_the_deck(slide.notes, self.research)]
        check = FigureCheck(update.passages, self.brief.user_text, self.brief.year, seen)
        if is_corrected:
            matches = [best_match(claim, seen) for claim in check.unsupported_claims(slide) if claim.is_telling]
            check = replace(
                check, cited=[*check.cited, *{match.passage.id: match.passage for match in matches if match}.values()]
            )
        if slide.kind in FRAME_KINDS:
            check = replace(check.narrowed_to(slide), seen=seen)
        annotated = check.annotated(slide)
        if is_rewritten:
            return simplest(slide.copy_with(cites=annotated.cites, quotes=annotated.quotes, unverified=marks))
        slide = check.with_notes_checked(annotated, labels_for(self.brief.language))
        return simplest(slide.copy_with(unverified=list(dict.fromkeys([*marks, *slide.unverified]))))


def _corrections(texts: Sequence[Text], verdict: SlideVerdict | None) -> dict[Text, str]:
    """The new wording of each text that the model has really changed."""
    wordings = {texts[one.text - 1]: one.wording.replace(DAGGER, "") for one in verdict.corrections} if verdict else {}
    return {text: wording for text, wording in wordings.items() if wording not in ("", text.text.replace(DAGGER, ""))}


def _ranked_again(slide: BaseSlide, indexes: Sequence[int]) -> BaseSlide:
    for index in indexes:
        block = blocks_of(slide)[index]
        slide = with_block_replaced(slide, index, sorted_by_value(block) or block)
    return as_block_slide(slide) or slide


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


def _about_refused(text: Text, wording: str) -> Phrase:
    return Phrase('"{old}" should now read "{new}".', old=plain(text.text), new=plain(wording))


def _about_own_cell(cell: FigureChange) -> Phrase:
    return Phrase(
        "You set {label} to {own}, and the data has {value}.", label=cell.label, own=cell.old, value=cell.new or "–"
    )
