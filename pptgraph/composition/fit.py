"""Fits one slide on one page.

A slide has *variants*: ways to lay out its body, from the best-looking to the roomiest. A variant is tried in smaller
and smaller type before the next one is.
"""

import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from cachetools import LRUCache

from pptgraph.composition import structural
from pptgraph.composition.arranging import arrange
from pptgraph.composition.display import lay_out_display_slide
from pptgraph.composition.line_ends import with_tidy_line_ends
from pptgraph.composition.page import InDeck, Page
from pptgraph.composition.saturated_fills import with_light_text_on_saturated_fills
from pptgraph.composition.surroundings import lay_out_surroundings
from pptgraph.composition.variant import Variant
from pptgraph.deck.arrangements import ARRANGEMENTS, Arrangement, admits
from pptgraph.deck.base_slide import BaseSlide
from pptgraph.deck.conversion import as_block_slide
from pptgraph.deck.slides import BlockSlide
from pptgraph.layout.context import BODY_SIZES, LayoutContext, NoRoom
from pptgraph.layout.group import Placed
from pptgraph.layout.measure import Ruler
from pptgraph.layout.mirroring import mirrored
from pptgraph.richtext import plain
from pptgraph.themes.geometry import Box
from pptgraph.themes.languages import theme_for_layout
from pptgraph.themes.model import Role, Theme

# How many of the sizes that fit are compared, in search of one with no orphan: a last line of one character.
_MAX_SIZES_COMPARED = 3
# Several blocks on one slide are read from closer up.
_SIZES_FOR_SEVERAL_BLOCKS = (16, 15, 14)
# These among themselves are not, since they would leave the slide looking empty.
_PROSE_KINDS = ("bullets", "points", "numbered", "callout", "quote", "hero", "cards", "comparison")
_ALONE = InDeck()


# An edit leaves most slides as they are. Each entry holds its theme, so that the theme's id stays its own.
_pages: LRUCache[object, tuple[Theme, Page | None]] = LRUCache(256)
_pages_lock = threading.Lock()
# A longer one holds a picture, which would fill the memory.
_MAX_CACHED_SLIDE_LENGTH = 20_000


class _Body(NamedTuple):
    shapes: list[Placed]
    context: LayoutContext


def fit(slide: BaseSlide, theme: Theme, in_deck: InDeck = _ALONE) -> Page | None:
    """Return the slide laid out, or None if one page cannot hold it. It is mirrored if its language needs that."""
    slide_json = slide.model_dump_json()
    if len(slide_json) > _MAX_CACHED_SLIDE_LENGTH:
        return _fit_anew(slide, theme, in_deck)
    key = (slide_json, id(theme), tuple(in_deck.source_lines), in_deck.language, tuple(in_deck.slide_numbers.items()))
    with _pages_lock:
        cached = _pages.get(key)
    if cached is None:
        cached = theme, _fit_anew(slide, theme, in_deck)
        with _pages_lock:
            _pages[key] = cached
    page = cached[1]
    return page and replace(page, shapes=list(page.shapes), warnings=list(page.warnings))


def _fit_anew(slide: BaseSlide, theme: Theme, in_deck: InDeck) -> Page | None:
    theme = theme_for_layout(theme, in_deck.language)
    page = _fit_left_to_right(slide, theme, in_deck)
    if page is None:
        return None
    shapes = with_tidy_line_ends(page.shapes, Ruler(theme))
    if theme.is_right_to_left:
        shapes = mirrored(shapes, theme.page.centre)
    return replace(page, shapes=shapes, language=in_deck.language)


def _fit_left_to_right(slide: BaseSlide, theme: Theme, in_deck: InDeck) -> Page | None:
    if len(slide.entries) > slide.capacity():
        return None
    variants = structural.variants_of(slide, theme) or _block_variants(slide, theme)
    if not variants:  # The slide is only a title and a few lines.
        with suppress(NoRoom):
            return lay_out_display_slide(slide, theme, in_deck.source_lines)
    for variant in variants:
        with suppress(NoRoom):
            return _lay_out_variant(slide, theme, variant, in_deck)
    return None


def _block_variants(slide: BaseSlide, theme: Theme) -> list[Variant]:
    """The slide's own arrangement, and then any other that admits its blocks."""
    block_slide = as_block_slide(slide)
    if block_slide is None:
        return []
    block_types = [type(block) for block in block_slide.blocks]
    others = [other for other in ARRANGEMENTS if other != block_slide.arrangement and admits(other, block_types)]
    sizes = _SIZES_FOR_SEVERAL_BLOCKS if _is_dense(block_slide) else BODY_SIZES
    return [
        Variant(partial(arrange, arrangement, block_slide.blocks), _frame_role(block_slide, arrangement, theme), sizes)
        for arrangement in [block_slide.arrangement, *others]
    ]


def _is_dense(slide: BlockSlide) -> bool:
    body_blocks = slide.blocks[1:] if slide.arrangement == "hero" else slide.blocks
    return len(body_blocks) > 1 and any(block.kind not in _PROSE_KINDS for block in body_blocks)


def _frame_role(slide: BlockSlide, arrangement: Arrangement, theme: Theme) -> Role:
    if arrangement == "single":
        return slide.blocks[0].frame_role
    return "hero" if arrangement == "hero" and "hero" in theme.frames else "content"


def _lay_out_variant(slide: BaseSlide, theme: Theme, variant: Variant, in_deck: InDeck) -> Page:
    def context_for(size: float) -> LayoutContext:
        frame = theme.frames[variant.role]
        return LayoutContext(theme, frame, size, plain(slide.title), in_deck.language, in_deck.slide_numbers)

    surroundings = lay_out_surroundings(slide, context_for(variant.sizes[0]), in_deck.source_lines)
    body = _best_body(variant, context_for, surroundings.body_area)
    shapes = [*surroundings.before_body, *body.shapes, *surroundings.after_body]
    if theme.template:
        shapes = with_light_text_on_saturated_fills(shapes, body.context)
    distinct_warnings = {str(warning): warning for warning in body.context.warnings}
    return Page(slide, variant.role, shapes, list(distinct_warnings.values()))


def _best_body(variant: Variant, context_for: Callable[[float], LayoutContext], area: Box) -> _Body:
    """The body in the largest size that fits, unless a slightly smaller one has fewer warnings or orphans.

    Drawing counts those in the context that it is given.
    """
    bodies = []
    for size in variant.sizes:
        context = context_for(size)
        try:
            bodies.append(_Body(variant.draw(context, area), context))
        except NoRoom:
            continue
        is_flawless = not context.orphans and not context.warnings
        if is_flawless or len(bodies) == _MAX_SIZES_COMPARED:
            break
    if not bodies:
        raise NoRoom
    return min(bodies, key=lambda body: (len(body.context.warnings), body.context.orphans))
