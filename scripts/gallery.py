"""Redraw the pictures of the README and docs/gallery.md from real output. This needs LibreOffice.

Usage: python -m scripts.gallery [FOLDER]. The default folder is docs/images.
"""

import math
import sys
from itertools import cycle
from pathlib import Path

import pypdfium2
from PIL import Image

from pptgraph.blocks.catalogue import CHOICES
from pptgraph.deck.model import Deck
from pptgraph.deck.slides import BlockSlide
from pptgraph.outline.files import read_deck
from pptgraph.rendering.pdf import convert_to_pdf
from pptgraph.rendering.pptx import render_pptx
from pptgraph.themes.building import build_theme, theme_named
from pptgraph.themes.builtin import THEMES
from pptgraph.themes.choices import CHOICES as DESIGN_CHOICES
from pptgraph.themes.design import Design
from pptgraph.themes.model import Theme

ROOT = Path(__file__).parent.parent
# The themes take turns to show these examples.
EXAMPLES = ("showcase.en.json", "showcase.zh.json")
# The README shows these slides of the example decks, in a row for each deck.
EXAMPLE_SLIDES = {"board-review.pptx": (2, 5, 7), "attention.pptx": (1, 3, 6), "work-report.zh.pptx": (2, 4, 6)}
# The palette, paper, type, surfaces, title, cover and motif of each.
DESIGNS = (
    "crimson white grotesque rules plain solid bars",
    "ocean tinted humanist pebbles wash banner waves",
    "orange dark grotesque bands edge poster stripes",
    "burgundy warm literary outlines centred framed lattice",
    "sky white humanist cards band card tiles",
    "forest warm editorial rules underline spine leaves",
)

# A sheet is a grid of tiles, each of which shows one slide. Its lengths are in pixels.
COLUMNS = 3
TILE_WIDTH = 560
TILE_HEIGHT = 315
GAP = 8
BACKGROUND = "#C9CDD4"
WEBP_QUALITY = 80


def draw_tiles(deck: Deck, theme: Theme) -> list[Image.Image]:
    """Render the deck on a theme, and return a tile of each slide."""
    return tiles_of(render_pptx(deck, theme).data)


def tiles_of(pptx: bytes) -> list[Image.Image]:
    """A tile of each slide of the file."""
    pdf = convert_to_pdf(pptx)
    images = [page.render(scale=1.5).to_pil() for page in pypdfium2.PdfDocument(pdf)]
    return [image.resize((TILE_WIDTH, TILE_HEIGHT), Image.Resampling.LANCZOS) for image in images]


def deck_of_all_blocks() -> Deck:
    """A slide for each name of a block, with its example alone under that name."""
    slides = []
    for name, (block, _choice) in CHOICES.items():
        fewest, most = block.limits.get("full") or block.limits["side"]
        slides.append(BlockSlide(title=name, blocks=[block.example(name, "en", math.ceil((fewest + most) / 2))]))
    return Deck(slides=slides)


def save_sheet(tiles: list[Image.Image], path: Path) -> None:
    """Save the tiles as one picture, in reading order."""
    column_width = TILE_WIDTH + GAP
    row_height = TILE_HEIGHT + GAP
    row_count = math.ceil(len(tiles) / COLUMNS)
    sheet = Image.new("RGB", (GAP + COLUMNS * column_width, GAP + row_count * row_height), BACKGROUND)
    for index, tile in enumerate(tiles):
        row, column = divmod(index, COLUMNS)
        sheet.paste(tile, (GAP + column * column_width, GAP + row * row_height))
    sheet.save(path, quality=WEBP_QUALITY)


def tiles_of_examples() -> list[Image.Image]:
    """The chosen slides of the example decks."""
    chosen = []
    for name, numbers in EXAMPLE_SLIDES.items():
        tiles = tiles_of((ROOT / "examples" / name).read_bytes())
        chosen += [tiles[number - 1] for number in numbers]
    return chosen


def draw_gallery(folder: Path) -> None:
    """Write a sheet for each theme into the folder, and one each of the examples, all blocks and designs."""
    folder.mkdir(parents=True, exist_ok=True)
    save_sheet(tiles_of_examples(), folder / "examples.webp")
    for theme_name, example in zip(THEMES, cycle(EXAMPLES), strict=False):
        deck, _warnings = read_deck(ROOT / "examples" / example)
        save_sheet(draw_tiles(deck, theme_named(theme_name)), folder / f"{theme_name}.webp")
    save_sheet(draw_tiles(deck_of_all_blocks(), theme_named("business")), folder / "blocks.webp")

    showcase, _warnings = read_deck(ROOT / "examples" / EXAMPLES[0])
    tiles = []
    for index, names in enumerate(DESIGNS):
        design = Design.model_validate(dict(zip(DESIGN_CHOICES, names.split(), strict=True)))
        slides = [showcase.slides[0], *showcase.slides[2 * index + 2 : 2 * index + 4]]
        tiles += draw_tiles(showcase.copy_with(slides=slides), build_theme("business", design=design))
    save_sheet(tiles, folder / "designs.webp")


if __name__ == "__main__":
    draw_gallery(Path(sys.argv[1]) if len(sys.argv) > 1 else ROOT / "docs" / "images")
