"""A simple figure whose geometry is the point."""

from collections.abc import Callable
from typing import Literal, Self

from pydantic import Field

from pptgraph.blocks.base import Block, Choice, Limit
from pptgraph.blocks.diagrams.sketch_examples import lens
from pptgraph.blocks.diagrams.sketch_layout.drawing import shapes_of
from pptgraph.blocks.diagrams.sketch_layout.fitting import fit_figure
from pptgraph.blocks.diagrams.sketch_parts import SketchPart
from pptgraph.i18n import Phrase
from pptgraph.layout.context import LayoutContext
from pptgraph.layout.group import Group, Placed
from pptgraph.parts import Bullet
from pptgraph.themes.geometry import Box

MAX_PARTS = 60
_USE = (
    "a simple figure whose geometry is the point: a geometric construction, forces, rays, an orbit, a plan; "
    "never a flow, a chart or an illustration"
)


class SketchBlock(Block):
    """Lines, shapes and angles, drawn to scale from their coordinates."""

    choices = (Choice("sketch", Phrase("sketch"), _USE),)
    limits = {"full": Limit(2, 16), "main": Limit(2, 16), "half": Limit(2, 14)}
    list_field = "shapes"

    kind: Literal["sketch"] = "sketch"
    shapes: list[SketchPart] = Field(
        min_length=1,
        max_length=MAX_PARTS,
        description="in any one unit, y upwards, both axes at one scale. Calculate the points, so that lengths and "
        "angles are what their labels say. Enlarge what would be under a twentieth of the figure. "
        "Set two cases side by side",
    )

    def lay_out(self, context: LayoutContext, box: Box) -> list[Placed]:
        shapes = shapes_of(context, fit_figure(context, self.shapes, box))
        if not shapes:
            return []
        group = Group(self.choice.label.on_slide(context.language), self.alt_text(context.language), tuple(shapes))
        return [*context.kept_left_to_right([group], box)]

    def parts(self, fits: Callable[[Self], bool]) -> list[Self] | None:
        """Half of a figure means nothing."""
        return None

    def as_bullets(self) -> list[Bullet]:
        return [Bullet(text=part.label) for part in self.shapes if part.label]

    @classmethod
    def example(cls, name: str, language: str, count: int) -> Self:
        return cls(shapes=lens(language)[:count])
