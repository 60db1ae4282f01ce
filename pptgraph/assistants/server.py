"""The tools and the guide as an MCP server."""

import inspect
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from functools import wraps
from importlib.metadata import version
from importlib.resources import files
from typing import Any

from mcp.server import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import ToolAnnotations

from pptgraph.assistants.files import FileTools
from pptgraph.assistants.threads import ThreadTools
from pptgraph.blocks.catalogue import CHOICES
from pptgraph.errors import PptgraphError
from pptgraph.settings import load_settings
from pptgraph.themes.builtin import THEMES

GUIDE_ADDRESS = "pptgraph://guide"
_INSTRUCTIONS = (
    "pptgraph makes native, editable PowerPoint decks. You can write the deck yourself as Markdown and call "
    "render_deck, which needs no key; look at its slides with preview_slide, improve them, and check it with "
    "check_deck."
)
_WITH_A_MODEL = "A model is configured here, so make_deck can also research and write a deck."
_WITH_NO_MODEL = "No model is configured here, so make_deck cannot work, and check_deck checks figures only."
_ONLY_READS = ToolAnnotations(read_only_hint=True)
_ADDS = ToolAnnotations(destructive_hint=False)
_MAY_REPLACE_A_FILE = ToolAnnotations(destructive_hint=True, open_world_hint=False)


def serve() -> None:
    with closing(ThreadTools()) as threads:
        make_server(threads).run("stdio")


def make_server(threads: ThreadTools) -> MCPServer:
    server = MCPServer("pptgraph", instructions=_instructions(), version=version("pptgraph"), log_level="WARNING")
    file_tools = FileTools(lambda: threads.runs)
    server.add_tool(
        _telling_errors(file_tools.render_deck), description=_outline_in_brief(), annotations=_MAY_REPLACE_A_FILE
    )
    tools: list[tuple[Callable[..., Any], ToolAnnotations]] = [
        (file_tools.preview_slide, _ONLY_READS),
        (file_tools.check_deck, _ONLY_READS),
        (threads.make_deck, _ADDS),
        (threads.import_deck, _ADDS),
        (threads.say, _ADDS),
        (threads.deck_status, _ADDS),
        (threads.export_deck, _MAY_REPLACE_A_FILE),
    ]
    for tool, annotations in tools:
        description = " ".join((tool.__doc__ or "").split())
        server.add_tool(_telling_errors(tool), description=description, annotations=annotations)
    server.resource(GUIDE_ADDRESS, name="guide", mime_type="text/markdown")(guide)
    return server


def _instructions() -> str:
    try:
        state = _WITH_A_MODEL if load_settings().has_model else _WITH_NO_MODEL
    except PptgraphError as error:
        state = f"The settings cannot be used: {error}"
    return f"{state} {_INSTRUCTIONS}"


def guide() -> str:
    """What render_deck's description leaves out: every block, how to write the rarer ones, and a whole example."""
    blocks = [f"- `{name}`: {choice.use}" for name, (_block, choice) in CHOICES.items()]
    sections = {
        "The names for `<!-- kind: NAME -->`:": "\n".join(blocks),
        "How to write those that the description of render_deck does not show:": more_blocks_outline(),
        "A whole example:": example_outline(),
    }
    return "\n\n".join(f"{heading}\n\n{text}" for heading, text in sections.items())


def more_blocks_outline() -> str:
    return _text_of("more_blocks.md")


def example_outline() -> str:
    return _text_of("example.md")


def _outline_in_brief() -> str:
    """Many clients never show a resource to their model, so the tool's description has all that is needed."""
    themes = [f"- {name}: {suits}" for name, suits in THEMES.items()]
    return "\n".join([_text_of("render_deck.md"), "Themes:", *themes])


def _text_of(name: str) -> str:
    return files("pptgraph.assistants").joinpath(name).read_text(encoding="utf-8")


def _telling_errors(tool: Callable[..., Any]) -> Callable[..., Any]:
    """The SDK keeps the message of any error but its own from the model."""

    @wraps(tool)
    def blocking(*arguments: Any, **options: Any) -> Any:
        with _as_tool_errors():
            return tool(*arguments, **options)

    @wraps(tool)
    async def awaited(*arguments: Any, **options: Any) -> Any:
        with _as_tool_errors():
            return await tool(*arguments, **options)

    return awaited if inspect.iscoroutinefunction(tool) else blocking


@contextmanager
def _as_tool_errors() -> Iterator[None]:
    try:
        yield
    except PptgraphError as error:
        raise ToolError(str(error)) from None
