"""Putting what has become of a slide's figures and periods into its texts and data."""

from collections.abc import Callable, Sequence
from typing import Literal

from pptgraph.deck.slide_text import DAGGER
from pptgraph.evidence.amounts import amount_in_full
from pptgraph.evidence.refreshing.changes import FigureChange
from pptgraph.evidence.refreshing.following import Outcome
from pptgraph.evidence.refreshing.period_wording import PeriodMoves, Replacement, with_replacements
from pptgraph.models import FrozenModel
from pptgraph.richtext import prose_only
from pptgraph.roles import Role, Text, TextPath


class OpenFigure(FrozenModel):
    """One that code could not settle.

    It is "lost" if the new files lack it, "turned" if its sign has changed under words that tell the sign, and "typed"
    if the user's own words hold it. These stay, with a dagger. A "guess" was changed, but may mean something else.
    """

    path: TextPath
    kind: Literal["lost", "turned", "typed", "guess"]
    shown: str
    """As the slide now has it."""
    label: str = ""
    now: str = ""
    """Its new value; or, for a guess, the others that it may have."""


class Rewriter:
    """It collects the new texts and values of a slide, and the record of what was done."""

    def __init__(self, moves: PeriodMoves, is_typed: Callable[[Text], bool]) -> None:
        self._moves = moves
        self._is_typed = is_typed
        self.values: dict[TextPath, str | float] = {}
        self.changes: list[FigureChange] = []
        self.open_figures: list[OpenFigure] = []

    def rewrite(self, text: Text, outcomes: Sequence[Outcome]) -> None:
        """The periods of a text whose figures are all from other sources are those sources', and stay."""
        is_anothers = bool(outcomes) and not any(outcome.is_outdated for outcome in outcomes)
        is_fixed = is_anothers or text.path == ("date",)
        periods = [] if is_fixed else self._moves.replacements(prose_only(text.text))
        is_typed = self._is_typed(text)
        replacements: list[Replacement] = []
        for piece in periods:
            replacements.append(self._replace(text, piece, "", is_typed))
        for outcome in outcomes:
            figure = outcome.claim.figure
            if any(piece.start < figure.end and figure.start < piece.end for piece in periods):
                continue
            if outcome.successor is None or outcome.has_turned:
                self._leave_open(outcome)
                replacements.append(Replacement(figure.end, figure.end, DAGGER))
            elif outcome.replacement:
                replacements.append(self._replace(text, outcome.replacement, outcome.label, is_typed))
                if outcome.rivals and not is_typed:
                    self._note_guess(outcome, outcome.replacement.text)
        if (new_text := with_replacements(text.text, replacements)) != text.text:
            self.values[text.path] = new_text

    def set_value(self, outcome: Outcome) -> None:
        successor = outcome.successor
        if successor is None or outcome.value is None:
            self._leave_open(outcome)
        elif successor.old != successor.new:
            self.values[outcome.claim.path] = outcome.value
            shown = amount_in_full(outcome.value, "")
            old = amount_in_full(outcome.value_before, "")
            self.changes.append(FigureChange(label=outcome.label, old=old, new=shown))
            if outcome.rivals:
                self._note_guess(outcome, shown)

    def _replace(self, text: Text, piece: Replacement, label: str, is_typed: bool) -> Replacement:
        old = text.text[piece.start : piece.end]
        if old == piece.text:
            return piece
        if is_typed:
            self.open_figures.append(OpenFigure(path=text.path, kind="typed", shown=old, label=label, now=piece.text))
            return piece._replace(text=old + DAGGER)
        if text.role is not Role.MENTION:
            self.changes.append(FigureChange(label=label, old=old, new=piece.text))
        return piece

    def _leave_open(self, outcome: Outcome) -> None:
        self.open_figures.append(
            OpenFigure(
                path=outcome.claim.path,
                kind="turned" if outcome.successor else "lost",
                shown=outcome.claim.figure.text,
                label=outcome.label,
                now=outcome.new_amount,
            )
        )

    def _note_guess(self, outcome: Outcome, shown: str) -> None:
        others = "; ".join(outcome.rivals)
        self.open_figures.append(
            OpenFigure(path=outcome.claim.path, kind="guess", shown=shown, label=outcome.label, now=others)
        )
