"""The Python API's functions: `render`, `check` and `refresh`, as the commands of those names."""

import os
from collections.abc import Sequence
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Any, NamedTuple

from pptgraph.errors import BusyError, InputError
from pptgraph.events import ResultEvent
from pptgraph.files import check_writable, write_file
from pptgraph.i18n import SOURCE_LANGUAGE, Phrase
from pptgraph.planning.options import parse_options
from pptgraph.rendering.formats import SUFFIXES
from pptgraph.runs.audit import Claim, audit_deck
from pptgraph.runtime.services import Services
from pptgraph.settings import load_settings

PathLike = str | os.PathLike[str]
_LOOK_OPTIONS = ("theme", "template", "size", "brand", "brand_color", "logo", "font", "footer")


class Rendering(NamedTuple):
    path: str
    slides: int
    warnings: list[str]


class Checking(NamedTuple):
    claims: list[Claim]
    warnings: list[str]
    has_faults: bool
    """Whether any claim is contradicted or unsupported."""


def render(file: PathLike, output: PathLike, **look: Any) -> Rendering:
    """Turn a Markdown outline or deck JSON into a .pptx, .pdf or .json file, with no model.

    `look` may have theme, template, size, brand, brand_color, logo, font and footer. Raises InputError.
    """
    from pptgraph.outline.files import read_deck
    from pptgraph.runs.drawing import local_drawing

    if unknown := look.keys() - _LOOK_OPTIONS:
        raise InputError(Phrase("Bad option {problem}.", problem=min(unknown)))
    options = parse_options(look)
    path = Path(output)
    check_writable(path, SUFFIXES, [file, options.template, options.logo])
    deck, warnings = read_deck(Path(file))
    deck = deck.copy_with(size=look.get("size", deck.size))
    with ExitStack() as stack:

        def open_services() -> Services:
            return stack.enter_context(closing(Services(load_settings())))

        drawing = local_drawing(deck, warnings, options, open_services, SOURCE_LANGUAGE)
    write_file(path, drawing.as_file(path.suffix))
    return Rendering(str(path), drawing.slides, drawing.warnings)


def check(deck: PathLike, sources: PathLike | Sequence[PathLike]) -> Checking:
    """Check the figures and claims of a .pptx, an outline or deck JSON against its sources. Raises InputError."""
    audit = audit_deck(Path(deck), _paths(sources), load_settings(), SOURCE_LANGUAGE)
    return Checking(audit.claims, audit.warnings, audit.has_faults)


def refresh(thread_id: str, files: PathLike | Sequence[PathLike], output: PathLike | None = None) -> ResultEvent:
    """Bring a thread's deck up to date with new files, and return the result once the run has ended.

    Its status is "waiting" if a column or a file has to be asked about. Raises InputError or BusyError.
    """
    from pptgraph.commands import Refresh
    from pptgraph.runs.owners import OPERATOR
    from pptgraph.runs.service import Runs

    paths = _paths(files)
    if output is not None:
        check_writable(Path(output), SUFFIXES, paths)
    with closing(Runs(load_settings())) as runs:
        receipt = runs.submit(OPERATOR, thread_id, Refresh(options=parse_options({"files": paths})))
        if not receipt.accepted:
            raise BusyError(Phrase("Thread {thread_id} is being run elsewhere.", thread_id=thread_id))
        for _event in runs.events(OPERATOR, thread_id, receipt.after):
            pass
        view = runs.view(OPERATOR, thread_id)
        result = runs.result(view)
        if output is not None and result["status"] == "success":
            write_file(Path(output), runs.exported(view, None, Path(output).suffix))
            result["path"] = str(output)
    return result


def _paths(given: PathLike | Sequence[PathLike]) -> list[Path]:
    return [Path(given)] if isinstance(given, str | os.PathLike) else list(map(Path, given))
