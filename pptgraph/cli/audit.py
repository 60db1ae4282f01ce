"""The command that checks anyone's deck against its sources."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Exit, Option

from pptgraph.cli import exits
from pptgraph.cli.arguments import AsJson
from pptgraph.cli.output import print_aside, print_json, print_phrase, print_text
from pptgraph.i18n import system_language

if TYPE_CHECKING:
    from pptgraph.evidence.audit.lines import Ruling


def check(
    deck: Annotated[Path, Argument(metavar="DECK")],
    files: Annotated[list[Path], Option("--from", metavar="FILE", help="A source of the deck. Repeatable.")],
    as_json: AsJson = False,
) -> None:
    """Check the figures and claims of a .pptx, an outline or deck JSON against its sources."""
    from pptgraph.runs.audit import audit_deck
    from pptgraph.settings import load_settings

    audit = audit_deck(deck, files, load_settings(), system_language())
    for warning in audit.warnings:
        print_aside(warning)
    if as_json:
        for claim in audit.claims:
            print_json(claim)
    else:
        _print_faults(audit.rulings)
    raise Exit(exits.FAILED if audit.has_faults else exits.SUCCESS)


def _print_faults(rulings: list["Ruling"]) -> None:
    from pptgraph.runtime.auditing import describe_counts, describe_fault

    for ruling in rulings:
        if ruling.is_a_fault:
            fault, reason = describe_fault(ruling)
            print_phrase(fault)
            print_text(f"  {reason}")
    print_phrase(describe_counts(rulings))
