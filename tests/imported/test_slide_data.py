"""Changing an imported slide's tables and charts, turning them into blocks, and sketching the slide."""

import io
from copy import deepcopy
from datetime import date

import pytest
from lxml import etree
from openpyxl import load_workbook
from pptx import Presentation
from pptx.chart.data import BubbleChartData, CategoryChartData
from pptx.enum.chart import XL_CHART_TYPE
from pptx.opc.constants import RELATIONSHIP_TYPE

from pptgraph.deck.slide_text import map_texts, visible_texts
from pptgraph.imported.changes import apply_changes
from pptgraph.imported.elements import every, first, qualified, remove
from pptgraph.imported.elements import made as element
from pptgraph.imported.preview import slide_svg, text_boxes
from pptgraph.imported.reading import read_slides
from pptgraph.imported.redesign import picture_bytes, slide_parts
from pptgraph.pictures import UnusablePictureError, open_picture
from tests.imported import made
from tests.imported.editing import edited, made_slides, with_body
from tests.imported.made import CHART, PICTURE, TABLE, TEXT, made_deck
from tests.office import schema_errors

QUARTERS = ["Q1", "Q2", "Q3"]


def with_rows(rows):
    slide = made_slides()[TABLE]
    return slide.copy_with(tables=[slide.tables[0].with_rows(rows)])


def with_data(slide, categories, **series):
    return slide.copy_with(charts=[slide.charts[0].with_data(categories, list(series.items()))])


def chart_deck(prepare=lambda chart: None, **arguments):
    """A file with one chart, and its slide."""
    presentation = Presentation()
    prepare(made.add_chart(made.added_slide(presentation, "Sales"), **arguments))
    data = made.saved(presentation)
    return data, read_slides(data, "key")[0]


def chart_of(result):
    return result.original.shapes[1].chart


def workbook_of(result):
    return load_workbook(io.BytesIO(chart_of(result).part.chart_workbook.xlsx_part.blob))


def as_combo(chart):
    columns = first(chart._chartSpace, ".//c:barChart")
    series = every(columns, "c:ser")[-1]
    remove(series, "c:invertIfNegative")
    grouping = element("c:grouping", val="standard")
    columns.addnext(element("c:lineChart", grouping, series, *deepcopy(every(columns, "c:axId"))))


def test_a_row_that_is_added_within_a_merge_widens_it():
    header, leeds, york, _bath = made_slides()[TABLE].tables[0].rows
    rows = [header, leeds, ["", "Hull", "5"], york]
    (table,) = edited(with_rows(rows)).slide.tables
    assert table.rows == rows
    assert [(merge.row, merge.rows) for merge in table.merges] == [(1, 3)]


def test_a_merge_never_hides_text_and_a_new_column_keeps_the_width():
    rows = [["Region", "Town", "Sales", "Plan"], ["North", "Leeds", "120", "1"], ["East", "York", "80", "2\n3"]]
    result = edited(with_rows(rows))
    assert (result.slide.tables[0].rows, result.slide.tables[0].merges) == (rows, [])
    assert sum(map(int, result.at(".//a:gridCol/@w"))) == result.original.shapes[1].width


def test_a_table_does_not_grow_over_what_is_below_it():
    rows = made_slides()[TABLE].tables[0].rows
    result = edited(with_rows(rows + [[f"Area {index}", "Town", "1"] for index in range(5)]))
    _title, table, source = result.original.shapes
    assert table.top + sum(row.height for row in table.table.rows) <= source.top
    assert result.warnings == []
    assert "too long" in edited(with_rows(rows + [["Area", "Town", "1"]] * 20)).warnings[0]


def test_values_and_names_change_in_the_chart_and_in_its_workbook_and_text_stays_text():
    slide = with_data(made_slides()[CHART], ["=1+1", "Q2", "007"], Green=[11, 12.5, 14], Dark=[8, None, 6])
    result = edited(slide)
    assert result.slide.charts == slide.charts
    sheet = workbook_of(result).active
    assert list(sheet.values) == [(None, "Green", "Dark"), ("=1+1", 11, 8), ("Q2", 12.5, None), ("007", 14, 6)]
    assert sheet["A2"].data_type == "s"


def test_a_combination_chart_keeps_each_form_when_series_and_categories_change():
    data, slide = chart_deck(as_combo)
    assert slide.charts[0].form == "combo"
    result = edited(with_data(slide, ["Q2", "Q4"], Green=[1, 2], White=[3, 4], Black=[5, 6]), data)
    forms = [(series.name, series.form, series.values) for series in result.slide.charts[0].series]
    assert forms == [("Green", "column", [1, 2]), ("White", "column", [3, 4]), ("Black", "line", [5, 6])]
    rows = [row for row in workbook_of(result).active.values if any(row)]
    assert rows == [(None, "Green", "White", "Black"), ("Q2", 1, 3, 5), ("Q4", 2, 4, 6)]
    assert every(chart_of(result)._chartSpace, ".//c:lineChart//c:val//c:f/text()") == ["'Sheet1'!$D$2:$D$3"]


def test_a_point_keeps_its_colour_and_a_fixed_axis_makes_room():
    def prepare(chart):
        chart.series[0].points[2].format.fill.solid()
        chart.value_axis.maximum_scale = 15

    data, slide = chart_deck(prepare)
    chart = chart_of(edited(with_data(slide, ["Q3", "Q4"], Green=[14, 30]), data))
    assert every(chart._chartSpace, ".//c:dPt/c:idx/@val") == ["0"]
    assert chart.value_axis.maximum_scale is None


def test_the_rest_of_a_workbook_is_kept():
    def prepare(chart):
        part = chart.part.chart_workbook.xlsx_part
        workbook = load_workbook(io.BytesIO(part.blob))
        workbook.active["A5"] = "Checked"
        workbook.save(file := io.BytesIO())
        part.blob = file.getvalue()

    data, slide = chart_deck(prepare)
    workbook = workbook_of(edited(with_data(slide, [*QUARTERS, "Q4"], Green=[1, 2, 3, 4]), data))
    assert (workbook["Sheet1"]["A5"].value, workbook["Chart data"]["B5"].value) == ("Checked", 4)


def test_a_linked_chart_takes_new_words_but_no_new_values():
    def link(chart):
        link_id = chart.part.relate_to("sales.xlsx", RELATIONSHIP_TYPE.OLE_OBJECT, is_external=True)
        first(chart._chartSpace, "c:externalData").set(qualified("r:id"), link_id)

    data, slide = chart_deck(link)
    assert not slide.charts[0].editable
    result = edited(with_data(slide, QUARTERS, Jade=[1, 2, 3], Black=[8, 7, None]), data)
    series = result.slide.charts[0].series[0]
    assert (series.name, series.values) == ("Jade", [10, 12.5, 14])
    assert "cannot be changed" in result.warnings[0]


def test_a_chart_with_no_workbook_gets_one():
    data, slide = chart_deck(lambda chart: remove(chart._chartSpace, "c:externalData"))
    result = edited(with_data(slide, QUARTERS, Green=[1, 2, 3], Black=[8, 7, None]), data)
    assert list(workbook_of(result).active.values)[1] == ("Q1", 1, 8)


def test_dates_stay_dates_and_shares_become_percentages():
    days = CategoryChartData(number_format="0%")
    days.categories = [date(2026, 1, 1), date(2026, 2, 1)]
    days.add_series("Share", [0.07, 0.5])
    data, slide = chart_deck(form=XL_CHART_TYPE.LINE, data=days)
    (block,) = slide_parts(data, slide).blocks
    assert (block.categories, block.series[0].values) == (["2026-01-01", "2026-02-01"], [7, 50])
    assert block.series[0].unit == "%"
    result = edited(with_data(slide, ["2026-01-01", "2026-03-01", "2026-04-01"], Share=[0.1, 0.2, 0.3]), data)
    assert workbook_of(result).active["A4"].value.date() == date(2026, 4, 1)
    in_words = edited(with_data(slide, ["January", "February"], Share=[0.1, 0.2]), data)
    assert every(chart_of(in_words)._chartSpace, ".//c:dateAx") == []


def test_levels_of_categories_are_reworded():
    towns = CategoryChartData()
    for region, names in (("North", ["Leeds", "York"]), ("South", ["Bath"])):
        category = towns.add_category(region)
        for name in names:
            category.add_sub_category(name)
    towns.add_series("Sales", [1, 2, 3])
    data, slide = chart_deck(data=towns)
    result = edited(map_texts(slide, lambda _path, text: text.upper()), data)
    assert result.slide.charts[0].groups == [["NORTH", "", "SOUTH"]]
    assert list(workbook_of(result).active.values)[3] == ("SOUTH", "BATH", 3)
    assert slide_parts(data, slide).blocks[0].categories == ["North Leeds", "North York", "South Bath"]


def test_bubbles_are_changed_and_become_our_own():
    bubbles = BubbleChartData()
    bubbles.add_series("Tea").add_data_point(1, 2, 3)
    data, slide = chart_deck(form=XL_CHART_TYPE.BUBBLE, data=bubbles)
    chart = slide.charts[0].copy_with(series=[slide.charts[0].series[0].copy_with(values=[9])])
    slide = slide.copy_with(charts=[chart])
    assert edited(slide, data).slide.charts == [chart]
    (point,) = slide_parts(data, slide).blocks[0].points
    assert (point.label, point.x, point.y, point.size) == ("Tea", 1, 9, 3)


def test_a_form_that_we_lack_keeps_its_values_in_a_table():
    data, slide = chart_deck(form=XL_CHART_TYPE.LINE_STACKED)
    parts = slide_parts(data, slide)
    assert parts.blocks[0].rows == [["Q1", "10", "8"], ["Q2", "12.5", "7"], ["Q3", "14", ""]]
    assert (len(parts.left_out), parts.lost) == (1, [])


def test_a_picture_is_carried_as_it_is_cropped_and_a_metafile_is_reported():
    presentation = Presentation(io.BytesIO(made_deck()))
    picture = presentation.slides[PICTURE].shapes[1]
    picture.crop_left = 0.5
    slide = made_slides()[PICTURE]
    assert open_picture(picture_bytes(made.saved(presentation), slide, slide.pictures[0].address)).size == (150, 200)
    picture.part.related_part(picture.element.blip_rId).blob = b"\xd7\xcd\xc6\x9a"
    data = made.saved(presentation)
    assert "metafile" in str(slide_parts(data, slide).lost[0])
    with pytest.raises(UnusablePictureError):
        picture_bytes(data, slide, "99")


def test_every_kind_of_edit_leaves_a_valid_file():
    presentation = Presentation(io.BytesIO(made_deck()))
    slides = [map_texts(slide, lambda _path, text: f"{text} 茶 {'and more ' * 6}") for slide in made_slides()]
    slides[TEXT] = with_body(slides[TEXT], ("<code>New</code>", 2), '<a href="https://example.com">שלום</a>')
    slides[TABLE] = with_rows([["Region", "Sales"], ["North", "1"], ["", "2"], ["", "3"]])
    slides[CHART] = with_data(slides[CHART], ["A", "B"], One=[1, 2], Two=[3, 4], Three=[5, None])
    for original, slide in zip(presentation.slides, slides, strict=True):
        apply_changes(original, slide.copy_with(notes="Notes"), "zh")
    assert set(schema_errors(made.saved(presentation))) <= set(schema_errors(made_deck()))


def test_a_sketch_shows_the_edits_as_text_and_refers_to_nothing_outside():
    for slide in made_slides():
        changed = map_texts(slide, lambda _path, text: text.replace("Sales", "<script>&"))
        root = etree.fromstring(slide_svg(made_deck(), changed))
        assert changed.title in "".join(root.itertext())
        assert not root.xpath("//*[local-name() = 'script'] | //@href[not(starts-with(., 'data:image/'))]")


def test_each_text_has_a_box_where_it_stands():
    for slide in made_slides():
        assert text_boxes(made_deck(), slide).keys() == visible_texts(slide).keys()
    merged = text_boxes(made_deck(), made_slides()[TABLE])["tables", 0, "rows", 1, 0]
    assert tuple(merged) == pytest.approx((72, 165.6, 192, 86.4))
