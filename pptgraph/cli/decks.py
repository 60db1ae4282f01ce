"""The commands that write a deck and call no model: `export` and `render`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from pptgraph.cli.arguments import (
    BrandColours,
    BrandName,
    FontName,
    LogoFile,
    PageSize,
    RequiredOutput,
    TemplateName,
    ThemeName,
    ThreadId,
    brand_options,
)
from pptgraph.cli.output import print_aside, print_text
from pptgraph.cli.service import open_runs
from pptgraph.i18n import system_language

if TYPE_CHECKING:
    from pptgraph.runs.service import Runs
    from pptgraph.runs.view import ThreadView


def export(
    thread: ThreadId,
    output: RequiredOutput,
    version: Annotated[int | None, Option(metavar="N", help="The latest by default.")] = None,
) -> None:
    """Write a thread's finished deck to a file."""
    from pptgraph.files import check_writable
    from pptgraph.rendering.formats import SUFFIXES
    from pptgraph.runs.owners import OPERATOR

    check_writable(output, SUFFIXES)
    runs = open_runs()
    export_version(runs, runs.view(OPERATOR, thread), version, output)
    print_text(str(output))


def render(
    file: Annotated[Path, Argument(metavar="FILE")],
    output: RequiredOutput,
    theme: ThemeName = None,
    template: TemplateName = None,
    size: PageSize = None,
    brand: BrandName = None,
    brand_color: BrandColours = None,
    logo: LogoFile = None,
    font: FontName = None,
) -> None:
    """Turn a Markdown outline or deck JSON into a deck. This needs no model or key."""
    from pptgraph.files import check_writable, write_file
    from pptgraph.outline.files import read_deck
    from pptgraph.planning.options import parse_options
    from pptgraph.rendering.formats import SUFFIXES
    from pptgraph.runs.drawing import local_drawing

    check_writable(output, SUFFIXES, [file, template, logo])
    language = system_language()
    deck, warnings = read_deck(file, language)
    options = parse_options({"theme": theme, "template": template, **brand_options(brand, brand_color, logo, font)})
    deck = deck.copy_with(size=size or deck.size)
    drawing = local_drawing(deck, warnings, options, lambda: open_runs().services, language)
    write_file(output, drawing.as_file(output.suffix))
    for warning in drawing.warnings:
        print_aside(warning)
    print_text(str(output))


def export_version(runs: "Runs", view: "ThreadView", number: int | None, path: Path) -> None:
    """Write this version of the thread's deck, or else its latest, in the format that the path's suffix names.

    Raises InputError if there is no such version, or if the file cannot be written.
    """
    from pptgraph.files import write_file

    write_file(path, runs.exported(view, number, path.suffix))
