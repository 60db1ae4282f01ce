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
    from pptgraph.templates.prepared import PreparedTemplate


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
    from pptgraph.files import check_writable
    from pptgraph.outline.files import read_deck
    from pptgraph.planning.options import parse_options
    from pptgraph.rendering.formats import SUFFIXES, write_deck
    from pptgraph.rendering.pptx import render_pptx
    from pptgraph.runtime.looks import with_look_of, with_look_read
    from pptgraph.themes.building import PAGE_SIZES, build_theme

    check_writable(output, SUFFIXES, [file, template, logo])
    language = system_language()
    deck, warnings = read_deck(file, language)
    options = parse_options({"theme": theme, **brand_options(brand, brand_color, logo, font)})
    options = with_look_read(options, lambda name: open_runs().services.brand_library().find(name))
    deck = with_look_of(options, deck).copy_with(size=size or deck.size)
    look = build_theme(deck.theme, PAGE_SIZES[deck.size], deck.design, deck.brand)
    if template:
        from pptgraph.runtime.failures import TEMPLATE_KEEPS_ITS_LOOK, layouts_notice
        from pptgraph.templates.reading import theme_of

        prepared = _find_template(template)
        look = theme_of(prepared.data, prepared.layouts)
        warnings.append(layouts_notice(prepared.name, prepared.layout_summary).in_language(language))
        if deck.brand:
            warnings.append(TEMPLATE_KEEPS_ITS_LOOK.in_language(language))

    def draw() -> bytes:
        if deck.base or any(slide.kind == "imported" for slide in deck.slides):
            from pptgraph.imported.portable import write_self_contained

            rendered = write_self_contained(deck, look if theme or template or options.brand else None)
        else:
            rendered = render_pptx(deck, look)
        warnings.extend(warning.in_language(language) for warning in rendered.warnings)
        return rendered.data

    write_deck(output, lambda: deck, draw)
    for warning in warnings:
        print_aside(warning)
    print_text(str(output))


def export_version(runs: "Runs", view: "ThreadView", number: int | None, path: Path) -> None:
    """Write this version of the thread's deck, or else its latest, in the format that the path's suffix names.

    Raises InputError if there is no such version, or if the file cannot be written.
    """
    from pptgraph.rendering.formats import write_deck

    version = runs.version(view, number)
    blobs = runs.store.blobs(view.thread.id)
    write_deck(path, lambda: runs.portable_deck(view, version), lambda: blobs.load(version["pptx"]))


def _find_template(name_or_path: str) -> "PreparedTemplate":
    """A name with a suffix is a file's, and is read without opening the database."""
    from pptgraph.files import load_file
    from pptgraph.templates.reading import read_template

    path = Path(name_or_path)
    if path.suffix:
        return read_template(load_file(path))
    return open_runs().services.template_library().find(name_or_path)
