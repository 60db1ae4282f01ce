"""Tables, heat tables and actions."""

import io
import random

import pytest
from pptx import Presentation
from pydantic import ValidationError

from pptgraph.blocks.tables.actions import ActionsBlock
from pptgraph.blocks.tables.heat import HeatBlock
from pptgraph.blocks.tables.readings import read_amount, read_change
from pptgraph.blocks.tables.table import TableBlock
from pptgraph.blocks.words.numbered import NumberedBlock
from pptgraph.composition.pages import lay_out
from pptgraph.deck.model import Deck
from pptgraph.deck.slides import BlockSlide
from pptgraph.layout.context import SMALL_SIZE, LayoutContext, NoRoom
from pptgraph.layout.grid import Grid
from pptgraph.layout.group import ungrouped
from pptgraph.layout.washes import as_seen
from pptgraph.rendering.pptx import render_pptx
from pptgraph.themes.building import theme_named
from pptgraph.themes.builtin import THEMES
from pptgraph.themes.colour import TEXT_CONTRAST, contrast
from pptgraph.themes.geometry import Box

THEME = theme_named("business")
FULL = Box(56, 130, 848, 350)
SIDE = Box(630, 130, 270, 350)
CELLS = ["", "-", "0", "12", "-4.5%", "+3 pt", "$1.2M", "800K", "1;2;3", "0;0", "bad: Late", "<b>x</b>", "长" * 30]
NUMBERS = [None, 0, 1, -1, 0.004, 52, -860, 1e308, -1e308, 5e-324]


def context_of(theme=THEME, size=18, title=""):
    return LayoutContext(theme, theme.frames["content"], size, title)


def deck_of(*blocks):
    return Deck(slides=[BlockSlide(title="Results", blocks=[block]) for block in blocks])


def texts_of(grid):
    return [["/".join(paragraph.text for paragraph in cell.paragraphs) for cell in row] for row in grid.cells]


def grids_of(block):
    return [shape for page in lay_out(deck_of(block), THEME) for shape in page.shapes if isinstance(shape, Grid)]


def bars_in(shapes):
    return [shape.box for shape in ungrouped(shapes) if getattr(shape, "name", "") == "Bar"]


def styled(style, cells, **fields):
    rows = [[f"Row {number}", cell] for number, cell in enumerate(cells, 1)]
    return TableBlock(columns=["Name", "Value"], column_styles=["plain", style], rows=rows, **fields)


def heat(*rows, **fields):
    labelled = [{"label": f"Row {number}", "values": values} for number, values in enumerate(rows, 1)]
    return HeatBlock(columns=[f"C{index}" for index in range(len(rows[0]))], rows=labelled, **fields)


@pytest.mark.parametrize(
    ("text", "number", "unit"),
    [("-$1,240.5M", -1_240_500_000, "$"), ("800K", 800_000, ""), ("3.5 万元", 35_000, "元"), ("12%", 12, "%")],
)
def test_an_amount_is_read_with_its_scale_and_unit(text, number, unit):
    assert read_amount(text) == (number, unit)


@pytest.mark.parametrize("text", ["12%", "+0.0%", "-", "flat"])
def test_a_change_without_a_sign_or_a_size_has_no_direction(text):
    assert read_change(text) is None


@pytest.mark.parametrize(("style", "rise", "fall"), [("change", "good", "bad"), ("cost_change", "bad", "good")])
def test_a_change_has_an_arrow_and_the_colour_of_its_news(style, rise, fall):
    context = context_of()
    (grid,) = styled(style, ["+2.5%", "−4%"]).lay_out(context, FULL)
    assert [row[1] for row in texts_of(grid)[1:]] == ["▲ 2.5%", "▼ 4%"]
    colours = [row[1].paragraphs[0].runs[-1].colour for row in grid.cells[1:]]
    assert colours == [getattr(context.tones, rise), getattr(context.tones, fall)]


def test_a_status_is_its_words_after_a_coloured_bullet():
    context = context_of()
    (grid,) = styled("status", ["bad: Late", "Unknown"]).lay_out(context, FULL)
    late, unknown = (row[1].paragraphs[0] for row in grid.cells[1:])
    assert (late.text, late.bullet_colour, late.level) == ("Late", context.tones.bad, 1)
    assert (unknown.text, unknown.level) == ("Unknown", 0)


@pytest.mark.parametrize(("change", "is_red"), [("-4%", True), ("+4%", False)])
def test_a_highlighted_row_is_red_only_if_all_its_news_is_bad(change, is_red):
    context = context_of()
    table = TableBlock(
        columns=["Name", "Change", "Status"],
        column_styles=["plain", "change", "status"],
        rows=[["North", change, "bad: Late"]],
        highlight="North",
    )
    (grid,) = table.lay_out(context, FULL)
    expected = context.tones.bad if is_red else context.colours.accent
    assert {cell.fill.slot for cell in grid.cells[1]} == {expected.slot}


def test_a_trend_ends_in_a_dot_and_has_its_numbers_in_the_alt_text():
    grid, marks = styled("trend", ["1;2;9"]).lay_out(context_of(), FULL)
    line, dot = marks.shapes
    assert texts_of(grid)[1] == ["Row 1", ""]
    assert (dot.box.centre, dot.box.middle) == pytest.approx((line.box.right, line.box.y))
    assert marks.description.endswith("Row 1, Value: 1;2;9")


def test_the_alt_text_of_a_table_reads_its_rows_as_they_are_shown():
    assert styled("status", ["bad: Late"]).alt_text("en") == "table: Name, Value. Row 1, Late"


def test_bars_are_to_scale_meet_at_zero_and_leave_out_totals():
    rows = [["North", "1.2M"], ["South", "-600K"], ["Subtotal", "600K"], ["East", "300K"], ["All", "900K"]]
    table = TableBlock(columns=["Region", "Profit"], column_styles=["plain", "bar"], rows=rows, has_total=True)
    north, south, east = bars_in(table.lay_out(context_of(), FULL))
    assert (north.w, south.w) == pytest.approx((4 * east.w, 2 * east.w))
    assert south.right == pytest.approx(north.x)


def test_what_cannot_be_shown_as_asked_is_said():
    context = context_of()
    shapes = styled("bar", ["$5", "7 kg"], highlight="Row 9").lay_out(context, FULL)
    assert not bars_in(shapes)
    assert list(map(str, context.warnings)) == [
        "The column 'Value' is shown as plain text: its cells do not suit its style.",
        "No row is named 'Row 9', so none is highlighted.",
    ]


def test_a_long_table_continues_with_its_header_one_scale_and_one_total():
    numbers = range(300, 0, -10)
    table = styled("bar", [*map(str, numbers), "4650"], has_total=True, highlight="Row 30")
    pages = lay_out(deck_of(table), THEME)
    grids = grids_of(table)
    assert len(grids) > 1
    assert all(texts_of(grid)[0] == table.columns for grid in grids)
    assert [row for grid in grids for row in texts_of(grid)[1:]] == table.rows
    assert [grid.has_total for grid in grids] == [False] * (len(grids) - 1) + [True]
    widths = [bar.w for page in pages for bar in bars_in(page.shapes)]
    assert widths == pytest.approx([widths[0] * number / 300 for number in numbers])
    assert not any(page.warnings for page in pages)


def test_a_wide_table_is_halved_and_both_halves_name_the_rows():
    columns = ["Name", *(f"Measurement{index}" for index in range(14))]
    table = TableBlock(columns=columns, column_styles=["plain"] + ["change"] * 14, rows=[["North", *["+1%"] * 14]])
    halves = [texts_of(grid) for grid in grids_of(table)]
    assert [half[1][0] for half in halves] == ["North", "North"]
    assert [header for half in halves for header in half[0][1:]] == columns[1:]


def test_a_heat_table_has_one_format_and_a_stronger_fill_for_a_greater_value():
    (grid,) = heat([1, 20.5, None], [30, 44, 52], percent=True).lay_out(context_of(), FULL)
    assert [row[1:] for row in texts_of(grid)[1:]] == [["1.0%", "20.5%", "–"], ["30.0%", "44.0%", "52.0%"]]
    opacities = [cell.fill.opacity for row in grid.cells for cell in row if cell.fill]
    assert opacities == sorted(set(opacities))
    assert len(opacities) == 5


@pytest.mark.parametrize("name", THEMES)
def test_every_figure_of_a_heat_table_is_readable_and_losses_have_their_own_colour(name):
    theme = theme_named(name)
    context = context_of(theme)
    (grid,) = heat(*(list(range(start, start + 8)) for start in range(-24, 24, 8))).lay_out(context, FULL)
    cells = [cell for row in grid.cells[1:] for cell in row[1:]]
    for cell in cells:
        text_colour = cell.paragraphs[0].runs[0].colour.rgb(theme.palette)
        assert contrast(text_colour, as_seen(cell.fill, context)) >= TEXT_CONTRAST
    assert cells[0].fill.slot == context.tones.bad.slot != cells[-1].fill.slot


def test_the_parts_of_a_long_heat_table_colour_a_value_alike():
    grids = grids_of(heat(*([10, number] for number in range(20))))
    assert len(grids) > 1
    assert len({row[1].fill for grid in grids for row in grid.cells[1:]}) == 1


def test_a_wide_heat_table_is_halved_on_one_scale():
    values = [1000, *range(2000, 2014), 1000, *range(9000, 9014)]
    halves = [grid.cells[1] for grid in grids_of(heat(values))]
    assert [int(cell.paragraphs[0].text.replace(",", "")) for row in halves for cell in row[1:]] == values
    assert halves[0][1].fill == halves[1][1].fill


def test_a_heat_table_gives_its_values_to_the_figure_check():
    (value,) = heat([None, 4], percent=True, unit="%").data_values()
    assert value == (("rows", 0, "values", 1), 4, True, "C1 Row 1 %")


def test_a_heat_table_refuses_a_ragged_row():
    with pytest.raises(ValidationError, match="row 2 has 1 cells for 2 columns"):
        heat([1, 2], [3])


def test_actions_have_a_column_for_each_field_in_use_or_are_stacked_where_narrow():
    actions = ActionsBlock(items=[{"heading": "Cap discounts", "value": "$9M", "owner": "Finance"}], total="$9M")
    (wide,) = actions.lay_out(context_of(), FULL)
    (narrow,) = actions.lay_out(context_of(size=16), SIDE)
    assert texts_of(wide) == [
        ["", "Action", "Amount", "Owner"],
        ["1", "Cap discounts", "$9M", "Finance"],
        ["", "Together", "$9M", ""],
    ]
    assert texts_of(narrow) == [["Cap discounts/Finance", "$9M"], ["Together", "$9M"]]
    assert (wide.has_header, narrow.has_header) == (True, False)


def test_actions_in_the_narrowest_column_have_smaller_values_before_a_broken_heading():
    actions = ActionsBlock(items=[{"heading": "Cap all discounts", "value": "$9.4M"}], total="$115.3M")
    context = context_of(size=14)
    (grid,) = actions.lay_out(context, SIDE._replace(w=200))
    assert context.ruler.wrap(grid.cells[0][0].paragraphs[0], grid.widths[0]).lines == 1


def test_a_row_of_chinese_has_room_for_the_tall_lines_of_its_font():
    table = TableBlock(columns=["Name"], rows=[["长" * 70]])
    context = context_of()
    box = SIDE._replace(h=table.natural_height(context, SIDE.w))
    (grid,) = table.lay_out(context, box)
    (cell,) = grid.cells[1]
    room = grid.cell_box(1, 0).inset(*cell.insets)
    assert room.h >= 1.2 * context.ruler.height(cell.paragraphs, room.w)


def test_many_actions_continue_their_numbering_and_end_in_the_total():
    items = [{"heading": f"Step {number}", "text": "Do it well.", "owner": "Sales"} for number in range(1, 21)]
    grids = grids_of(ActionsBlock(items=items, total="$9M"))
    assert [row[0] for grid in grids for row in texts_of(grid)[1:]] == [*map(str, range(1, 21)), ""]
    assert [grid.has_total for grid in grids] == [False] * (len(grids) - 1) + [True]


def test_each_is_a_native_table_with_alt_text():
    blocks = [block.example("", "en", 3) for block in (TableBlock, HeatBlock, ActionsBlock)]
    slides = Presentation(io.BytesIO(render_pptx(deck_of(*blocks), THEME).data)).slides
    frames = [next(shape for shape in slide.shapes if getattr(shape, "has_table", False)) for slide in slides]
    assert [frame.table.cell(1, 1).text.partition("\n")[0] for frame in frames] == ["168", "52", "Cap discounts"]
    descriptions = [frame.element.xpath(".//p:cNvPr/@descr")[0] for frame in frames]
    assert "Distributors 52, 49, 45, 41" in descriptions[1]
    assert all(descriptions)


def random_block(chance):
    width = chance.randint(1, 6)
    height = chance.randint(1, 7)
    styles = chance.choices(["plain", "change", "cost_change", "status", "bar", "trend"], k=width)
    rows = [chance.choices(CELLS, k=width) for _ in range(height - 1)]
    fields = ("heading", "text", "value", "owner", "due")
    actions = [dict(zip(fields, chance.choices(CELLS, k=5), strict=True)) for _ in range(height)]
    return chance.choice(
        [
            TableBlock(columns=chance.choices(CELLS, k=width), column_styles=styles, rows=rows, has_total=height > 3),
            heat(*(chance.choices(NUMBERS, k=width) for _ in range(height))),
            ActionsBlock(items=actions, total=chance.choice(CELLS)),
        ]
    )


def test_any_table_stays_in_its_box_and_holds_its_text_or_has_no_room():
    chance = random.Random(13)
    drawn_count = 0
    for _ in range(200):
        box = Box(50, 100, chance.uniform(150, 850), chance.uniform(60, 380))
        context = context_of(size=chance.choice([14, 16, 18]))
        try:
            shapes = random_block(chance).lay_out(context, box)
        except NoRoom:
            continue
        drawn_count += 1
        for shape in ungrouped(shapes):
            assert tuple(shape.box.intersection(box)) == pytest.approx(shape.box, abs=0.02)
        grid = shapes[0]
        assert sum(grid.widths) == pytest.approx(box.w)
        for row, cells in enumerate(grid.cells):
            for column, cell in enumerate(cells):
                room = grid.cell_box(row, column).inset(*cell.insets)
                assert context.ruler.height(cell.paragraphs, room.w) <= room.h + 0.02
                assert all(run.size >= SMALL_SIZE for paragraph in cell.paragraphs for run in paragraph.runs)
    assert drawn_count > 60


def test_an_action_with_no_value_or_owner_has_no_empty_cell():
    items = [{"heading": "Cap", "value": "$2M", "owner": "Sales"}, {"heading": "Review"}]
    (grid,) = ActionsBlock(items=items).lay_out(context_of(), FULL)
    assert texts_of(grid)[-1] == ["2", "Review", "Not quantified", "–"]


@pytest.mark.parametrize(
    ("columns", "cells"), [(["FY25", "FY26"], ["None booked", "Not known"]), (["Plan", "Actual"], ["€2M", "Not known"])]
)
def test_a_remark_among_figures_does_not_change_how_their_column_is_aligned(columns, cells):
    rows = [["Sales", "€23M", "€25M"], *(["Other", cell, "€1M"] for cell in cells)]
    (grid,) = TableBlock(columns=["Line", *columns], rows=rows).lay_out(context_of(), FULL)
    assert {cell.paragraphs[0].align for row in grid.cells for cell in row[1:]} == {"r"}


def test_the_writer_names_what_the_values_of_actions_are():
    (grid,) = ActionsBlock(items=[{"heading": "Refit", "value": "$2M"}], value_header="Cost").lay_out(
        context_of(), FULL
    )
    assert texts_of(grid)[0] == ["", "Action", "Cost"]


def test_actions_with_no_value_owner_or_date_are_numbered_rows():
    items = [{"heading": "Cap", "text": "From April."}, {"heading": "Review"}]
    assert ActionsBlock(items=items).lay_out(context_of(), FULL) == NumberedBlock(items=items).lay_out(
        context_of(), FULL
    )
