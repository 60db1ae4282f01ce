"""Rebuild pptgraph/layout/data/widths.json from the free fonts that share the metrics of the themes' fonts.

Needs fontconfig, and the Liberation, Carlito, Caladea and DejaVu fonts.
"""

import json
import subprocess
from pathlib import Path

from PIL import ImageFont

TWINS = {"Arial": "Liberation Sans", "Times New Roman": "Liberation Serif", "Calibri": "Carlito", "Cambria": "Caladea"}
# A font that is not in the table is measured with this wide one.
TWINS["wide"] = "DejaVu Sans"
CHARACTERS = "".join(map(chr, [*range(0x20, 0x7F), *range(0xA1, 0x180)])) + "–—‘’“”•…€−†"


def widths(family: str, style: str) -> list[int]:
    file = subprocess.check_output(["fc-match", "-f", "%{file}", f"{family}:{style}"], text=True)
    font = ImageFont.truetype(file, 1000, layout_engine=ImageFont.Layout.BASIC)
    return [round(font.getlength(character)) for character in CHARACTERS]


if __name__ == "__main__":
    fonts = {name: {style: widths(twin, style) for style in ("regular", "bold")} for name, twin in TWINS.items()}
    target = Path(__file__).parents[1] / "pptgraph" / "layout" / "data" / "widths.json"
    target.write_text(json.dumps({"characters": CHARACTERS, "fonts": fonts}, separators=(",", ":")) + "\n")
