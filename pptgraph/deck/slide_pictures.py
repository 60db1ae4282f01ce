"""The pictures of a slide, wherever in it they stand."""

from collections.abc import Callable
from typing import Any, TypeVar

from pptgraph.deck.base_slide import BaseSlide
from pptgraph.deck.imported import ImportedPicture
from pptgraph.models import FrozenModel
from pptgraph.parts import Picture

SlideT = TypeVar("SlideT", bound=BaseSlide)
_FIELD = "picture"


def picture_places(slide: BaseSlide) -> list[Picture | None]:
    """What each place for a picture holds, in reading order. None is a place that is still empty."""
    pictures: list[Picture | None] = []

    def collect(picture: Picture | None) -> Picture | None:
        pictures.append(picture)
        return picture

    map_picture_places(slide, collect)
    return pictures


def pictures_of(slide: BaseSlide) -> list[Picture]:
    return [picture for picture in picture_places(slide) if picture]


def map_picture_places(slide: SlideT, change: Callable[[Picture | None], Picture | None]) -> SlideT:
    """A copy in which each place for a picture holds what `change` returns for it."""

    def walk(value: Any) -> Any:
        if isinstance(value, list):
            return [walk(entry) for entry in value]
        if not isinstance(value, FrozenModel):
            return value
        # An imported picture that has not been replaced is not an empty place.
        if isinstance(value, ImportedPicture) and value.picture is None:
            return value
        changes = {name: change(field) if name == _FIELD else walk(field) for name, field in value}
        return value if changes == dict(value) else value.copy_with(**changes)

    changed: SlideT = walk(slide)
    return changed
