"""A request's options as the API takes them. Where ours may be a path, these are an upload's id or a saved name."""

from typing import Annotated, Any, Literal

from pydantic import ConfigDict, Field, StrictBool, StrictInt

from pptgraph import limits
from pptgraph.api.gate import Caller
from pptgraph.api.keeping import ID_LENGTH, Uploads
from pptgraph.deck.model import Language
from pptgraph.errors import NotFound
from pptgraph.files import File
from pptgraph.i18n import Phrase
from pptgraph.models import FrozenModel
from pptgraph.planning.options import Density, Options
from pptgraph.runtime.template_library import prepare_template
from pptgraph.templates.prepared import PreparedTemplate
from pptgraph.text import Line, Prose
from pptgraph.themes.building import PageSize
from pptgraph.themes.builtin import THEMES
from pptgraph.themes.design import Brand, Colours, Design, FontName, Footer
from pptgraph.themes.files import read_logo

FILE_ID = f"^[0-9a-f]{{{ID_LENGTH}}}$"
FileId = Annotated[str, Field(pattern=FILE_ID, description="from POST /v1/files")]
FileIds = Annotated[list[FileId], Field(max_length=limits.FILES)]
SavedName = Annotated[Line, Field(min_length=1, max_length=64)]
ThemeName = Literal[(*THEMES,)]  # type: ignore[valid-type]


class RequestBody(FrozenModel):
    """Its validator is built at once. One that FastAPI has wrapped warns when it is built later."""

    model_config = ConfigDict(defer_build=False)


class Look(FrozenModel):
    theme: ThemeName | None = None
    design: Design | None = Field(None, description="choices that go over the theme, as in a theme file")
    template: SavedName | None = Field(None, description="a saved template's name, or an upload's id")
    size: PageSize | None = None
    brand: SavedName | None = Field(None, description="a saved brand's name")
    brand_color: Colours = []
    logo: FileId | None = None
    font: FontName = ""
    footer: Footer = ""

    def as_options(self, caller: Caller) -> Options:
        """Ours, but for the template. Raises InputError for what does not exist or cannot be used."""
        saved = caller.runs.services.brand_library(caller.owner.name).find(self.brand) if self.brand else Brand()
        logo = read_logo(Uploads(caller).get(self.logo)) if self.logo else None
        brand = saved.under(Brand(colors=self.brand_color, logo=logo, font=self.font, footer=self.footer))
        return Options(theme=self.theme, design=self.design, size=self.size or "16:9", brand=brand.or_none())

    def prepared_template(self, caller: Caller) -> PreparedTemplate | None:
        if self.template is None:
            return None
        if saved := caller.runs.services.template_library(caller.owner.name).get(self.template):
            return saved
        try:
            return prepare_template(Uploads(caller).get(self.template))
        except NotFound:
            raise NotFound(Phrase("There is no saved template or upload {name!r}.", name=self.template)) from None


class RequestOptions(Look):
    slides: StrictInt | None = Field(None, ge=1, le=limits.GENERATED_SLIDES)
    lang: Language | None = None
    density: Density | None = None
    files: FileIds = []
    outline: Prose = Field("", max_length=limits.REQUEST_CHARACTERS, description="slide titles to keep, in order")
    review: StrictBool = Field(False, description="show the outline, and wait before writing")
    search: StrictBool = True
    images: StrictBool = True
    quick: StrictBool = False
    yes: StrictBool = Field(False, description="ask nothing: take the suggestions")

    def as_material(self, caller: Caller) -> dict[str, Any]:
        """The fields of a command that brings these options."""
        plain_values = self.model_dump(exclude={*Look.model_fields, "files"})
        return {
            "options": self.as_options(caller).copy_with(**plain_values),
            "uploads": uploaded(caller, self.files),
            "template": self.prepared_template(caller),
        }


def with_one_of(*names: str) -> ConfigDict:
    """Has the description say that a body gives exactly one of these fields."""
    return ConfigDict(
        json_schema_extra={
            "oneOf": [{"required": [name], "properties": {name: {"not": {"type": "null"}}}} for name in names]
        }
    )


def uploaded(caller: Caller, file_ids: list[str]) -> list[File]:
    return list(map(Uploads(caller).get, file_ids))
