"""What a refresh has changed, old beside new. It is stored with the version."""

from pptgraph.models import FrozenModel, StoredModel
from pptgraph.text import Line


class FigureChange(FrozenModel):
    """`old` is empty for a value that is new, and `new` for one that is gone."""

    label: Line = ""
    """What it is a figure of; empty for a period."""
    old: Line
    new: Line


class Renaming(FrozenModel):
    """A file or a column. `old` is empty for a file that replaces none, and `new` for a column that is gone."""

    old: Line
    new: Line


class SlideChanges(FrozenModel):
    slide: str
    """Its id."""
    old_title: Line
    figures: list[FigureChange] = []
    """What code has changed."""
    wording: list[FigureChange] = []
    """The texts that the model has corrected to suit the new figures."""
    rewritten_because: Line = ""
    flags: list[Line] = []
    """What stays as it was although the new data says otherwise."""


class Changes(StoredModel):
    files: list[Renaming] = []
    columns: list[Renaming] = []
    slides: list[SlideChanges] = []
    """Only those that the refresh bears on."""
    had_no_lineage: bool = False
    """The deck is from the first release, which stored no queries."""
