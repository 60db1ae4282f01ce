"""The tools that need no model of ours: laying an outline out, looking at a slide, and checking a deck."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated

from mcp.server.mcpserver import Image
from pydantic import BaseModel, Field

from pptgraph import limits
from pptgraph.assistants.outputs import OutputPath, Overwrite, writable_path
from pptgraph.assistants.previews import deck_picture, slide_picture
from pptgraph.composition.pages import lay_out
from pptgraph.errors import InputError
from pptgraph.files import load_file, write_file
from pptgraph.i18n import SOURCE_LANGUAGE, Phrase
from pptgraph.imported.checking import check_importable
from pptgraph.outline.files import deck_from_text
from pptgraph.planning.options import parse_options
from pptgraph.planning.plan import place_for
from pptgraph.richtext import plain
from pptgraph.runs.audit import Claim, audit_deck
from pptgraph.runs.drawing import local_drawing
from pptgraph.runs.owners import OPERATOR
from pptgraph.runs.service import Runs
from pptgraph.settings import load_settings

_OWN_CALCULATIONS = (
    "With no model, a figure that you calculated yourself, such as a total or a change, may show as unsupported just "
    "as an invented one does. Check your arithmetic, and keep the figure if it is right."
)


class SlideSummary(BaseModel):
    number: int
    title: str
    shows: list[str] = Field(description="The blocks that it was laid out as.")


class RenderedDeck(BaseModel):
    path: str
    slides: list[SlideSummary]
    warnings: list[str] = Field(description="What could not be done as written. Mend these, and render again.")


class CheckedDeck(BaseModel):
    faults: list[Claim] = Field(description="The statements that are contradicted or unsupported.")
    supported: int
    unchecked: int
    warnings: list[str]


class FileTools:
    def __init__(self, open_runs: Callable[[], Runs]) -> None:
        self._open_runs = open_runs

    def render_deck(
        self,
        markdown: Annotated[
            str, Field(description="The whole outline. A picture's path counts from the output's folder.")
        ],
        output: OutputPath,
        theme: Annotated[str | None, Field(description="One of those that are listed above.")] = None,
        template: Annotated[str | None, Field(description="The user's .pptx or .potx, in place of a theme.")] = None,
        brand_color: Annotated[str | None, Field(description="The user's colour, such as #C8102E.")] = None,
        logo: Annotated[str | None, Field(description="The path of the user's logo.")] = None,
        overwrite: Overwrite = False,
    ) -> RenderedDeck:
        """Its description is the guide."""
        path = writable_path(output, overwrite, [template, logo])
        limits.check_file_size("markdown", len(markdown.encode(errors="replace")))
        deck, warnings = deck_from_text(markdown, is_json=False, folder=path.parent)
        options = parse_options({"theme": theme, "template": template, "brand_color": brand_color or [], "logo": logo})
        drawing = local_drawing(deck, warnings, options, lambda: self._open_runs().services, SOURCE_LANGUAGE)
        write_file(path, drawing.as_file(path.suffix))
        slides = [
            SlideSummary(
                number=number, title=plain(page.slide.title), shows=place_for(page.slide).forms or [page.slide.kind]
            )
            for number, page in enumerate(lay_out(drawing.deck, drawing.theme), 1)
        ]
        if len(slides) > len(drawing.deck.slides):
            count = len(slides) - len(drawing.deck.slides)
            drawing.warnings.append(f"Some content did not fit, and continues on further slides ({count}). Shorten it.")
        return RenderedDeck(path=str(path), slides=slides, warnings=drawing.warnings)

    def preview_slide(
        self,
        slide: Annotated[int | None, Field(ge=1, description="Its number, from 1. Leave it out for all.")] = None,
        file: Annotated[str | None, Field(description="The path of a .pptx, such as render_deck's.")] = None,
        thread_id: Annotated[str | None, Field(description="In place of a file: a thread's latest deck.")] = None,
    ) -> Image:
        """Look at one slide, or with no slide given at the whole deck on one sheet, as a PNG. Look at the whole deck,
        and then at each chart and diagram, before you hand a deck over."""
        if thread_id and not file:
            runs = self._open_runs()
            pptx = runs.exported(runs.view(OPERATOR, thread_id), None, ".pptx")
        elif file and not thread_id:
            pptx = check_importable(load_file(Path(file)))
        else:
            raise InputError(Phrase("Give either a file or a thread."))
        return Image(data=slide_picture(pptx, slide) if slide else deck_picture(pptx), format="png")

    def check_deck(
        self,
        deck: Annotated[str, Field(description="The path of a .pptx, a Markdown outline or deck JSON.")],
        sources: Annotated[
            list[str], Field(description="The paths of the documents and spreadsheets that it rests on.")
        ],
    ) -> CheckedDeck:
        """Check each figure and claim of any deck against its source files. With no model configured in pptgraph,
        only figures are checked: their value, sign and unit, but not whose they are. A figure that you calculated
        yourself may then show as unsupported, and need not be removed if your arithmetic is right."""
        settings = load_settings()
        audit = audit_deck(Path(deck), list(map(Path, sources)), settings, SOURCE_LANGUAGE)
        verdicts = [claim["verdict"] for claim in audit.claims]
        advice = [_OWN_CALCULATIONS] if "unsupported" in verdicts and not settings.has_model else []
        return CheckedDeck(
            faults=[claim for claim in audit.claims if claim["verdict"] in ("contradicted", "unsupported")],
            supported=verdicts.count("supported"),
            unchecked=verdicts.count("unchecked"),
            warnings=[*audit.warnings, *advice],
        )
