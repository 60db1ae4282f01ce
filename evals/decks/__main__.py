"""Make each brief's deck with the configured model, have it judged, and write a report."""

import argparse
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from evals.decks.briefs import OUR_BRIEFS, Brief, load_briefs
from evals.decks.judging import Judge
from evals.decks.making import make_deck
from evals.decks.report import Outcome, score_of, write_report
from pptgraph.errors import InputError, PptgraphError
from pptgraph.rendering.pdf import find_libreoffice
from pptgraph.runs.service import Runs
from pptgraph.settings import load_settings


def main(arguments: list[str]) -> int:
    """The exit code is 1 if a deck could not be made or judged. Low scores do not change it."""
    flags = _parser().parse_args(arguments)
    briefs = load_briefs(flags.briefs, flags.names)
    settings = load_settings()
    settings.require_model()
    if not find_libreoffice():
        raise InputError("The slides are drawn by LibreOffice, which was not found.")
    judge_settings = settings.model_copy(update={"model": flags.judge or settings.model})
    judge = Judge(judge_settings, sees_pictures=not flags.words_only)

    outcomes = []
    with tempfile.TemporaryDirectory() as home:
        scratch_settings = settings.model_copy(update={"home": Path(home), "database_url": None})
        with closing(Runs(scratch_settings)) as runs:
            for brief in briefs:
                outcome = _try_brief(brief, runs, judge, flags.output / brief.name)
                print(f"{brief.name}: {outcome.failure or score_of([outcome])}", flush=True)
                outcomes.append(outcome)
    page = write_report(outcomes, settings.model, judge_settings.model, flags.output)
    print(f"Model-judged, {score_of(outcomes)}. See {page}")
    return 1 if any(outcome.failure for outcome in outcomes) else 0


def _try_brief(brief: Brief, runs: Runs, judge: Judge, folder: Path) -> Outcome:
    try:
        deck = make_deck(brief, runs, folder)
        verdict = judge.judge_deck(brief, deck)
        slides = list(zip(deck.slides, judge.judge_slides(brief, deck), strict=True))
    except PptgraphError as error:
        return Outcome(brief, failure=runs.settings.redacted(str(error)))
    return Outcome(brief, slides, verdict.items, verdict.wrong_figures)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="python -m evals.decks", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="BRIEF", help="all by default")
    parser.add_argument("--briefs", type=Path, default=OUR_BRIEFS, metavar="FOLDER", help="briefs of your own")
    parser.add_argument("--output", type=Path, default=Path("build/eval"), metavar="FOLDER", help="for the report")
    parser.add_argument("--judge", metavar="MODEL", help="another model of the same service")
    parser.add_argument("--words-only", action="store_true", help="for a judge that cannot see pictures")
    return parser


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except InputError as error:
        sys.exit(str(error))
