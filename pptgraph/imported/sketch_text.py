"""The text of shapes and tables as SVG."""

import math
from collections import Counter
from itertools import groupby
from xml.sax.saxutils import escape, quoteattr

from pptgraph.imported.elements import first, inherited, number
from pptgraph.imported.inheritance import TextFrame, level_of
from pptgraph.imported.measuring import Fragment, Line, bullet_of, set_text
from pptgraph.imported.shapes import Shape, Sheet
from pptgraph.imported.sketch_shapes import colour_of, path_data, rectangle, slot_colour
from pptgraph.imported.table_cells import Cell, cells_of, needed_heights, stated_heights
from pptgraph.templates.fills import ANY_FILL
from pptgraph.templates.markup import is_true, tag_of
from pptgraph.text import has_cjk
from pptgraph.themes.typefaces import metrics_of

# How far the baseline lies below the top of a line, as a share of the line's height.
_BASELINE = 0.79
_SCRIPT_RISE = 0.45
_ANCHORS = {"ctr": ("middle", 0.5), "r": ("end", 1.0)}
_PLAIN_BULLETS = "•–-–»·○●■□▪➢✓"
_RULE = "#80808066"


def text_svg(frame: TextFrame) -> str:
    elements = []
    numbers: Counter[int] = Counter()
    paragraphs = frame.paragraphs
    for line in set_text(frame).lines:
        if not any(fragment.text.strip() for fragment in line.fragments):
            continue
        sources = frame.paragraph_sources(paragraphs[line.paragraph])
        baseline = line.box.y + line.box.h * _BASELINE
        anchor, share = _ANCHORS.get(inherited(sources, "@algn"), ("start", 0))
        place = f'x="{line.box.x + line.box.w * share:.1f}" y="{baseline:.1f}" text-anchor="{anchor}"'
        if all(_is_narrow(frame, fragment) for fragment in line.fragments):
            place += f' textLength="{line.box.w:.1f}" lengthAdjust="spacingAndGlyphs"'
        elements.append(f'<text {place} xml:space="preserve">{_spans(frame, line)}</text>')
        if line.is_first and (marker := _marker(frame, line, numbers)):
            hanging = -number(inherited(sources, "@indent")) * frame.sheet.scale
            x = line.box.x - (hanging if hanging > 0 else line.fragments[0].size * 0.6)
            style = f'font-size="{line.fragments[0].size:.1f}" fill="{_ink(frame, line.fragments[0])}"'
            elements.append(f'<text x="{x:.1f}" y="{baseline:.1f}" {style}>{escape(marker)}</text>')
    if not frame.turn:
        return "".join(elements)
    turn = f"rotate({frame.turn:.1f} {frame.outer.centre:.1f} {frame.outer.middle:.1f})"
    return f'<g transform="{turn}">{"".join(elements)}</g>'


def shown_cells(sheet: Sheet, shape: Shape) -> list[Cell]:
    """The cells in rows that have grown to hold their text."""
    return cells_of(sheet, shape, needed_heights(cells_of(sheet, shape), stated_heights(sheet, shape)))


def table_svg(sheet: Sheet, shape: Shape) -> str:
    cells = shown_cells(sheet, shape)
    return "".join([*(_cell_svg(sheet, cell) for cell in cells), *(text_svg(cell.frame) for cell in cells)])


def _cell_svg(sheet: Sheet, cell: Cell) -> str:
    box = cell.frame.shown_box
    fill = first(first(cell.element, "a:tcPr"), ANY_FILL, inherited(cell.styles, "a:tcStyle/a:fill/*"))
    elements = [rectangle(box, colour_of(sheet, fill))]
    sides = {
        "lnL": [(box.x, box.y), (box.x, box.bottom)],
        "lnR": [(box.right, box.y), (box.right, box.bottom)],
        "lnT": [(box.x, box.y), (box.right, box.y)],
        "lnB": [(box.x, box.bottom), (box.right, box.bottom)],
    }
    for name, ends in sides.items():
        inside = "insideV" if name in ("lnL", "lnR") else "insideH"
        from_style = inherited(cell.styles, f"a:tcStyle/a:tcBdr/a:{inside}/a:ln")
        line = first(cell.element, f"a:tcPr/a:{name}", from_style)
        colour = colour_of(sheet, first(line, ANY_FILL), _RULE if name == "lnB" else "none")
        if colour != "none":
            elements.append(f'<path d="{path_data([ends], closed=False)}" stroke="{colour}"/>')
    return "".join(elements)


def _marker(frame: TextFrame, line: Line, numbers: Counter[int]) -> str:
    """The paragraph's bullet or number. `numbers` has the count so far at each level."""
    paragraph = frame.paragraphs[line.paragraph]
    level, bullet = level_of(paragraph), bullet_of(frame.paragraph_sources(paragraph))
    is_numbered = bullet is not None and tag_of(bullet) == "buAutoNum"
    for ended in [other for other in numbers if other > level or (other == level and not is_numbered)]:
        del numbers[ended]
    if is_numbered:
        numbers[level] += 1
        return f"{numbers[level] + number(first(bullet, '@startAt'), 1) - 1:.0f}."
    if bullet is None:
        return ""
    # Any other is likely to be a letter that only a font of symbols draws as a bullet.
    character = str(first(bullet, "@char", "•"))
    return character if character in _PLAIN_BULLETS else "•"


def _spans(frame: TextFrame, line: Line) -> str:
    fragments = [*line.fragments[:-1], line.fragments[-1]._replace(text=line.fragments[-1].text.rstrip(" "))]
    spans = []
    last_rise = 0.0
    for _, alike in groupby(fragments, lambda fragment: fragment.sources):
        run = list(alike)
        sources, size = run[0].sources, run[0].size
        font = frame.font(sources)
        names = [f"'{name}'" for name in (font.latin, font.east_asian) if name and name.replace(" ", "").isalnum()]
        names += ["Carlito"] if font.latin.startswith("Calibri") else []
        family = ",".join([*names, "serif" if metrics_of(font.latin).is_serif else "sans-serif"])
        style = f'font-family={quoteattr(family)} font-size="{size:.1f}" fill="{_ink(frame, run[0])}"'
        if is_true(inherited(sources, "@b")):
            style += ' font-weight="700"'
        if is_true(inherited(sources, "@i")):
            style += ' font-style="italic"'
        if inherited(sources, "@u", "none") != "none" or inherited(sources, "a:hlinkClick") is not None:
            style += ' text-decoration="underline"'
        raised = number(inherited(sources, "@baseline"))
        rise = math.copysign(size * _SCRIPT_RISE, raised) if raised else 0
        style += f' dy="{last_rise - rise:.1f}"' if rise != last_rise else ""
        last_rise = rise
        spans.append(f"<tspan {style}>{escape(''.join(fragment.text for fragment in run))}</tspan>")
    return "".join(spans)


def _is_narrow(frame: TextFrame, fragment: Fragment) -> bool:
    """A browser that lacks Calibri takes a wider font, in which the line would overrun its box."""
    return frame.font(fragment.sources).latin.startswith("Calibri") and not has_cjk(fragment.text)


def _ink(frame: TextFrame, fragment: Fragment) -> str:
    if inherited(fragment.sources, "a:hlinkClick") is not None:
        return slot_colour(frame.sheet, "hlink")
    return colour_of(frame.sheet, inherited(fragment.sources, ANY_FILL), slot_colour(frame.sheet, "tx1"))
