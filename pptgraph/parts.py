"""The parts that slides are made of.

The fields' descriptions go into prompts as they stand. A class's docstring would go into the published JSON schema, so
most classes here are described by a comment. Each part that can be an entry of a slide's list has `as_bullet`, which
gives all of its words in the plainest form.
"""

import re
from typing import Annotated

from pydantic import Field, FiniteFloat

from pptgraph.models import FrozenModel
from pptgraph.roles import Key, Role, Value
from pptgraph.text import Line, join_nonempty

_WEB_ADDRESS = re.compile(r"https?://\S+")
_SITE = re.compile(r"https?://(?:www\.)?(?P<site>[^/?#]+)")  # example.com, in https://www.example.com/report
NAME_OF_A_MEASURE = "2 to 5 words that name what is measured, and can be read without the number"


# A picture, with its description and where it came from.
class Picture(FrozenModel):
    file: str = Field(description="a path from the deck file's folder, or a data: URI")
    alt: Line = ""
    credit: Line = ""
    url: Line = Field("", description="where it was found")
    whole: bool = Field(False, description="true for a diagram or the like, which must not be cropped")


# A picture as a field of a slide or a block. Code fills it, and its texts are not the slide's wording.
PictureField = Annotated[Picture | None, Role.DATA, Role.BY_CODE]


# One entry of a slide's list.
class Item(FrozenModel):
    heading: Line = Field("", description="2 to 5 words")
    text: Line = Field("", description="one concrete sentence, at most 18 words")

    def as_bullet(self) -> "Bullet":
        """The heading and the text."""
        return Bullet(heading=self.heading, text=self.text)


# An item with further points beneath it.
class Bullet(Item):
    points: list[Line] = Field([], description="0 to 2 short supporting details; usually empty")

    def as_bullet(self) -> "Bullet":
        """The bullet itself."""
        return self


# An item with an icon.
class Card(Item):
    icon: Key = Field("", description="one English noun for a thing that it is literally about; no metaphor")


# A headline number, and what it measures.
class Figure(Item):
    heading: Line = Field("", description=NAME_OF_A_MEASURE)
    value: Value = Field(description="only the number and its unit, rounded to 3 or 4 digits")

    def as_bullet(self) -> Bullet:
        """A bullet whose heading starts with the value."""
        return Bullet(heading=join_nonempty(self.value, self.heading), text=self.text)


# An event on a timeline.
class Milestone(Item):
    when: Line = Field(description="a short date or period")

    def as_bullet(self) -> Bullet:
        """A bullet whose heading starts with the date."""
        return Bullet(heading=join_nonempty(self.when, self.heading), text=self.text)


# One of the options in a comparison.
class Side(FrozenModel):
    heading: Line = Field(description="the option's name")
    points: list[Line] = Field([], description="2 to 4 short 'Criterion: finding' lines, in one order on every side")
    preferred: bool = Field(False, description="true only for the side that the slide recommends")

    def as_bullet(self) -> Bullet:
        """The name of the option, with its points beneath it."""
        return Bullet(heading=self.heading, points=self.points)


# One line, or one set of bars or slices, of a chart. None stands for a missing value.
class Series(FrozenModel):
    name: Line = Field("", description="what is measured")
    values: list[FiniteFloat | None] = Field(description="one plain number for each category, all in one unit")


# A source, which slides cite by its number.
class Reference(FrozenModel):
    number: int
    title: Line
    url: Key = ""
    remark: Line = Field("", description="on a sources slide, shown under the title if there is no url")
    in_notes_only: bool = Field(False, description="true to leave it out of the slides' source lines (format 2)")

    @property
    def link(self) -> str:
        """The address if it is a web address, which is safe to click. Otherwise it is empty."""
        return self.url if _WEB_ADDRESS.fullmatch(self.url) else ""

    @property
    def site(self) -> str:
        """Where the source is, in short: the name of its web site, or else its address, or else the remark."""
        if match := _SITE.match(self.link):
            return match["site"]
        return self.url if self.url else self.remark

    def as_bullet(self) -> Bullet:
        """The number, title, address and remark on one line."""
        return Bullet(text=join_nonempty(f"[{self.number}]", self.title, self.url, self.remark))


class Quotation(FrozenModel):
    """The words of a source that a slide rests on."""

    source: int
    place: Line = Field("", description="a page, heading or sheet")
    text: Line = ""
    private: bool = Field(
        False, description="true to keep its words out of the notes, unless its source is a web page (format 2)"
    )
