"""The commands that set a thread to work: `make`, `say`, `refresh`, `import` and `resume`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

from typer import Argument, Exit, Option

from pptgraph.cli.arguments import (
    AsJson,
    BrandColours,
    BrandName,
    Detach,
    Files,
    FontName,
    LogoFile,
    Output,
    PageSize,
    TemplateName,
    ThemeName,
    ThreadId,
    brand_options,
)
from pptgraph.cli.exits import reporting_errors
from pptgraph.cli.service import open_runs
from pptgraph.errors import InputError
from pptgraph.i18n import SOURCE_LANGUAGE, Phrase, system_language
from pptgraph.memory import import_quickly

if TYPE_CHECKING:
    from pptgraph.cli.conversation import Conversation

# How a .docx or .pptx, a PDF and a file in the old Office format begin.
_DOCUMENT_SIGNATURES = (b"PK\x03", b"%PDF", b"\xd0\xcf")


def make(
    request: Annotated[str, Argument(metavar="REQUEST")],
    thread: Annotated[str | None, Option(metavar="ID", help="The thread's id; a new one by default.")] = None,
    slides: Annotated[int | None, Option(metavar="N", help="The exact number of slides.")] = None,
    lang: Annotated[str | None, Option(metavar="CODE", help="The deck's language, such as zh or en.")] = None,
    theme: ThemeName = None,
    template: TemplateName = None,
    size: PageSize = None,
    brand: BrandName = None,
    brand_color: BrandColours = None,
    logo: LogoFile = None,
    font: FontName = None,
    density: Annotated[
        Literal["talk", "read"] | None, Option(help="Sparse slides for a talk, or full ones to be read alone.")
    ] = None,
    files: Files = None,
    outline: Annotated[Path | None, Option(metavar="FILE", help="Slide titles to keep, in their order.")] = None,
    no_search: Annotated[bool, Option("--no-search", help="Send nothing to the search service.")] = False,
    no_images: Annotated[bool, Option("--no-images", help="Generate and find no pictures.")] = False,
    quick: Annotated[bool, Option("--quick", help="No reading calls, one round of queries, no model check.")] = False,
    review: Annotated[bool, Option("--review", help="Show the outline, and wait before writing.")] = False,
    yes: Annotated[bool, Option("--yes", help="Ask nothing: take the suggestions.")] = False,
    output: Output = None,
    as_json: AsJson = False,
    detach: Detach = False,
) -> None:
    """Make a deck from a request."""
    from pptgraph.commands import Make
    from pptgraph.planning.options import parse_options
    from pptgraph.runs.service import new_thread_id

    with reporting_errors(_language_of(request)):
        options = parse_options(
            {
                "slides": slides,
                "lang": lang,
                "theme": theme,
                "size": size or "16:9",
                "density": density,
                "template": template,
                **brand_options(brand, brand_color, logo, font),
                "search": not no_search,
                "images": not no_images,
                "quick": quick,
                "yes": yes,
                "review": review,
                "files": files or [],
                "outline": _read_outline(outline) if outline else "",
            }
        )
        thread_id = new_thread_id() if thread is None else thread
        conversation = _open_conversation(thread_id, output, as_json, detach)
        raise Exit(conversation.run(Make(text=request, options=options)))


def say(
    thread: ThreadId,
    message: Annotated[str, Argument(metavar="MESSAGE")],
    template: TemplateName = None,
    brand: BrandName = None,
    brand_color: BrandColours = None,
    logo: LogoFile = None,
    font: FontName = None,
    files: Files = None,
    output: Output = None,
    as_json: AsJson = False,
    detach: Detach = False,
) -> None:
    """Send an answer, "continue", a change, a question or a new request."""
    from pptgraph.commands import Say
    from pptgraph.planning.options import parse_options

    with reporting_errors(_language_of(message)):
        options = parse_options(
            {"files": files or [], "template": template, **brand_options(brand, brand_color, logo, font)}
        )
        conversation = _open_conversation(thread, output, as_json, detach)
        raise Exit(conversation.run(Say(text=message, options=options)))


def refresh(
    thread: ThreadId,
    files: Annotated[
        list[Path], Option("--from", metavar="FILE", help="The new version of a table or document. Repeatable.")
    ],
    output: Output = None,
    as_json: AsJson = False,
    detach: Detach = False,
) -> None:
    """Bring a deck up to date with new data, as a new version."""
    from pptgraph.commands import Refresh
    from pptgraph.planning.options import parse_options

    conversation = _open_conversation(thread, output, as_json, detach)
    raise Exit(conversation.run(Refresh(options=parse_options({"files": files}))))


def import_deck(
    file: Annotated[Path, Argument(metavar="FILE")],
    thread: Annotated[
        str | None, Option(metavar="ID", help="The thread that it was downloaded from; a new one by default.")
    ] = None,
    output: Output = None,
    as_json: AsJson = False,
) -> None:
    """Make an existing .pptx, exactly as it is, a thread's next version. This needs no model or key."""
    from pptgraph.commands import Import
    from pptgraph.planning.options import parse_options
    from pptgraph.runs.service import new_thread_id

    conversation = _open_conversation(new_thread_id() if thread is None else thread, output, as_json)
    raise Exit(conversation.run(Import(options=parse_options({"files": [file]}))))


def resume(thread: ThreadId, output: Output = None, as_json: AsJson = False, detach: Detach = False) -> None:
    """Go on with a stopped, crashed or failed deck."""
    from pptgraph.commands import Resume

    conversation = _open_conversation(thread, output, as_json, detach)
    raise Exit(conversation.run(Resume()))


def _open_conversation(thread_id: str, output: Path | None, as_json: bool, detach: bool = False) -> "Conversation":
    import_quickly("pptgraph.cli.conversation")
    from pptgraph.cli.conversation import Conversation

    return Conversation(open_runs(detach), thread_id, output, as_json)


def _language_of(text: str) -> str:
    """The language for errors about this text. English is the guess for any Latin text, so the system then decides."""
    from pptgraph.text import guess_language

    language = guess_language(text)
    return system_language() if language == SOURCE_LANGUAGE else language


def _read_outline(path: Path) -> str:
    from pptgraph.files import decode_text, naming_file_in_errors, read_file

    data = read_file(path)
    with naming_file_in_errors(path.name):
        if data.startswith(_DOCUMENT_SIGNATURES):
            raise InputError(
                Phrase("an outline is a text or Markdown file: paste the titles into one, or give this with --from")
            )
        text = decode_text(data).strip()
        if not text:
            raise InputError(Phrase("it is empty"))
    return text
