"""The presentation that a deck was imported from, and into which its slides are written."""

from typing import Annotated

from pydantic import Field

from pptgraph.models import FrozenModel

# PowerPoint's pages have 1 to 56 inches a side.
SHORTEST_SIDE = 72
LONGEST_SIDE = 4032
_Side = Annotated[float, Field(ge=SHORTEST_SIDE, le=LONGEST_SIDE)]


class Origin(FrozenModel):
    """Where a slide stands in the base file. A slide that is drawn anew under the same id takes that place."""

    parts: list[str] = Field(min_length=1, description="one for each of its pages, such as /ppt/slides/slide1.xml")
    kind: str = Field("", description="the kind that it had as a slide of pptgraph's, if it ever was one")
    drawing: str = Field("", description="a hash of its pages; for as long as they are the same, the parts are kept")


class EmbeddedTemplate(FrozenModel):
    """The template on which an exported deck's own slides are laid out."""

    file: str = Field(description="its key among the embedded files; that of the base file if it is made from that")
    layouts: dict[str, int] = Field(description="for each role, the position of its layout")


class Base(FrozenModel):
    """The imported presentation that the deck is written into. All that no slide changes is kept as it is."""

    file: str = Field(description="the key of the stored presentation")
    size: tuple[_Side, _Side] = Field(description="its page's width and height in points")
    origins: dict[str, Origin] = Field({}, description="by slide id")
    look: str = Field("", description="a hash of the theme that `layouts` stand for")
    layouts: dict[str, str] = Field({}, description="for each role of that theme, the part of the file's own layout")
    embedded: dict[str, str] = Field({}, description="in an exported deck, each file by its key, in base64")
    template: EmbeddedTemplate | None = None
