"""A request's options: the command line's flags, the page's switches, and `options` in `graph.invoke`."""

import os
import re
from collections.abc import Mapping
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field, ValidationError

from pptgraph import limits
from pptgraph.deck.model import Language, describe_first_problem
from pptgraph.errors import InputError
from pptgraph.i18n import Phrase
from pptgraph.models import FrozenModel, StoredModel
from pptgraph.text import Line, Prose
from pptgraph.themes.building import PageSize
from pptgraph.themes.builtin import named_theme
from pptgraph.themes.design import Brand, Colours, Design, FontName, Footer
from pptgraph.themes.files import is_theme_file


def _path_as_text(value: object) -> object:
    return os.fspath(value) if isinstance(value, os.PathLike) else value


# A name that the message has twice ends in a number.
_PRESENTATION = re.compile(r"(?i)\.(pptx|ppsx|potx)( \(\d+\))?$")

PathText = Annotated[str, BeforeValidator(_path_as_text)]
# A slide of a talk is taken in within ten seconds. One that is read has more blocks, and fuller sentences.
Density = Literal["talk", "read"]


class Attachment(StoredModel):
    """A user's file that has been read, and stored with the thread under `key`."""

    former_names = {"gist": "opening", "sheets": "table_count"}

    name: Line
    key: str
    opening: Line = ""
    """Its first words, from which the model can tell what it is about."""
    table_count: int = 0
    original: str = ""
    """For a picture or a presentation, which may turn out to be a logo or a template: the key of the file itself."""


class StoredTemplate(StoredModel):
    """A user's template that has been prepared, and stored with the thread under `key`."""

    former_names = {"described": "layout_summary"}

    name: Line
    key: str
    layouts: dict[str, int]
    """The index of the layout that each role (cover, section, content, closing) uses."""
    layout_summary: Line


class Options(FrozenModel):
    """What an option gives counts as stated by the user, and wins over the model's reading of their words."""

    slides: int | None = Field(None, ge=1, le=limits.GENERATED_SLIDES)
    lang: Language | None = None
    theme: PathText | None = None
    """A theme's name; or the path of a theme file, until that has been read into a name and a `design`."""
    design: Design | None = None
    brand: Brand | str | None = None
    """A saved brand's name, until it has been found. The next four options are then put over it, and emptied."""
    brand_color: Colours = []
    logo: PathText | None = None
    font: FontName = ""
    footer: Footer = ""
    size: PageSize = "16:9"
    """The page of a built-in theme. A template has its own."""
    density: Density | None = None
    template: StoredTemplate | PathText | None = None
    """A path or a saved template's name, until it has been read."""
    files: list[Attachment | PathText] = []
    """Paths, until they have been read."""
    outline: Prose = ""
    review: bool = False
    search: bool = True
    images: bool = True
    quick: bool = False
    """No reading calls, one round of queries, and no check by the model."""
    yes: bool = False
    new: bool = False
    """The message asks for a new deck, whatever its words."""

    @property
    def attachments(self) -> list[Attachment]:
        """The files that have been read."""
        return [file for file in self.files if isinstance(file, Attachment)]

    @property
    def stored_template(self) -> StoredTemplate | None:
        """The template, if it has been read."""
        return self.template if isinstance(self.template, StoredTemplate) else None

    @property
    def stored_brand(self) -> Brand | None:
        """The brand, if it has been put together. Its logo's file is then a key of the thread's."""
        return self.brand if isinstance(self.brand, Brand) else None

    @property
    def presentations(self) -> list[Attachment]:
        """The attached files that can be imported."""
        return [file for file in self.attachments if file.original and _PRESENTATION.search(file.name)]

    def with_brand(self, later: Brand | None) -> "Options":
        return self.copy_with(brand=(self.stored_brand or Brand()).under(later).or_none())

    def with_material_of(self, later: "Options") -> "Options":
        """These options, with the files, the template and the brand that a later message brought."""
        files_by_key = {file.key: file for file in [*self.attachments, *later.attachments]}
        options = self.copy_with(files=list(files_by_key.values()), template=later.template or self.template)
        return options.with_brand(later.stored_brand)

    def to_json(self) -> dict[str, object]:
        """Only the options that were set, as plain JSON."""
        return self.model_dump(exclude_defaults=True)


def parse_options(values: Mapping[str, object]) -> Options:
    """The options in a user's mapping. Raises InputError, naming the option, if one is wrong."""
    slide_count = values.get("slides")
    if isinstance(slide_count, int):
        limits.check_slide_count(slide_count, limits.GENERATED_SLIDES)
    try:
        options = Options.model_validate(values)
    except ValidationError as error:
        details = error.errors()[0]
        if details["loc"][0] in ("brand_color", "font", "footer") and details["type"] == "value_error":
            raise InputError(Phrase("{problem}", problem=details["ctx"]["error"].args[0])) from None
        if details["loc"] == ("lang",):
            raise InputError(Phrase("Bad option lang: give a language code, such as zh or en.")) from None
        raise InputError(Phrase("Bad option {problem}.", problem=describe_first_problem(error))) from None
    if options.theme and not is_theme_file(options.theme):
        named_theme(options.theme)
        return options.copy_with(theme=options.theme.lower())
    return options
