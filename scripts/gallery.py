"""Redraw the pictures of docs/gallery.md from real output. Needs LibreOffice."""

import sys
from pathlib import Path

import pypdfium2
from PIL import Image

from pptgraph.outline.files import read_deck
from pptgraph.render.pdf import as_pdf
from pptgraph.render.pptx import render_pptx
from pptgraph.themes.builtin import THEMES, theme_named

ROOT = Path(__file__).parent.parent
WIDTH, HEIGHT, GAP = 480, 270, 8


def pictures(outline: str, theme: str) -> dict[str, Image.Image]:
    """The first slide of each kind."""
    deck, _ = read_deck(ROOT / "examples" / outline)
    pages = pypdfium2.PdfDocument(as_pdf(render_pptx(deck, theme_named(theme)).data))
    found: dict[str, Image.Image] = {}
    for slide, page in zip(deck.slides, pages, strict=True):
        found.setdefault(slide.kind, page.render(scale=1).to_pil().resize((WIDTH, HEIGHT), Image.Resampling.LANCZOS))
    return found


def save_sheet(tiles: list[Image.Image], across: int, path: Path) -> None:
    size = (across * (WIDTH + GAP) + GAP, -(-len(tiles) // across) * (HEIGHT + GAP) + GAP)
    sheet = Image.new("RGB", size, "#C9CDD4")
    for n, tile in enumerate(tiles):
        sheet.paste(tile, (GAP + n % across * (WIDTH + GAP), GAP + n // across * (HEIGHT + GAP)))
    sheet.save(path, quality=80)


def main(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    shown = ["numbers", "chart", "cards", "comparison", "timeline", "table"]
    covers, bodies = [], []
    for n, theme in enumerate(THEMES):
        kinds = pictures("tea-house.zh.md" if n % 2 else "bike-share.en.md", theme)
        save_sheet(list(kinds.values()), 4, folder / f"{theme}.webp")
        covers.append(kinds["cover"])
        bodies.append(kinds[shown[n]])
    save_sheet([tile for pair in zip(covers, bodies, strict=True) for tile in pair], 4, folder / "themes.webp")


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else ROOT / "docs" / "images")
