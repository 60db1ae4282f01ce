"""Edits by hand: texts by their paths, grids, and the other forms of a slide."""

import pytest

from pptgraph.blocks.catalogue import CHOICES
from pptgraph.blocks.charts.chart import ChartBlock
from pptgraph.deck.conversion import blocks_of
from pptgraph.deck.rearranging import with_blocks
from pptgraph.deck.slide_text import visible_texts
from pptgraph.deck.slides import Agenda, Bullets, Section
from pptgraph.editing.alternatives import alternatives_for
from pptgraph.editing.editor import Editor
from pptgraph.editing.fields import with_entry_after, with_field
from pptgraph.editing.grids import grids_of, with_grid
from pptgraph.editing.operations.direct import SetField
from pptgraph.errors import UnclearChange
from pptgraph.i18n.slide_labels import labels_for
from pptgraph.parts import Bullet, Item
from pptgraph.planning.plan import plan_of

SALES = ChartBlock(
    categories=["North", "South"],
    series=[{"name": "Sales", "values": [1234.56789, 20], "unit": "$"}],
    highlight="South",
)
LIST = Bullets(id="a", title="Tea", items=[Bullet(text="Green", points=["Mild"]), Bullet(text="Black")])


def slide_of(*blocks):
    return with_blocks(LIST, blocks)


def example(name):
    block_type, _choice = CHOICES[name]
    return slide_of(block_type.example(name, "en", next(iter(block_type.limits.values())).most))


def applied(slides, operation):
    editor = Editor(plan_of(slides), labels_for("en"), "new")
    operation.apply(editor)
    return editor.result()


@pytest.mark.parametrize("name", CHOICES)
def test_every_text_of_every_block_can_be_set(name):
    slide = example(name)
    for path in visible_texts(slide):
        assert visible_texts(with_field(slide, path, "Typed by hand")) == visible_texts(slide) | {path: "Typed by hand"}


@pytest.mark.parametrize("name", CHOICES)
def test_a_grid_that_is_sent_back_changes_nothing_and_each_alternative_is_what_its_operation_gives(name):
    slide = example(name)
    for index, grid in enumerate(grids_of(slide)):
        assert with_grid(slide, index, grid.rows) == slide
    for alternative in alternatives_for(slide, 1):
        assert applied([slide], alternative.operation)[0].slide == alternative.slide


def test_a_renamed_category_keeps_its_highlight_and_an_untouched_value_its_precision():
    slide = slide_of(SALES)
    (grid,) = grids_of(slide)
    assert grid.rows == [["", "Sales"], ["North", "1234.57"], ["South", "20"]]
    (chart,) = blocks_of(with_grid(slide, 0, [*grid.rows[:2], ["Coast", "$1,500"], ["", ""]]))
    assert (chart.categories, chart.highlight) == (["North", "Coast"], "Coast")
    assert (chart.series[0].values, chart.series[0].unit) == ([1234.56789, 1500], "$")
    path = next(path for path, text in visible_texts(slide).items() if text == "South")
    assert blocks_of(with_field(slide, path, "Coast"))[0].highlight == "Coast"


@pytest.mark.parametrize("cell", ["many", "1,5", "nan", "inf"])
def test_a_cell_that_is_no_number_is_named(cell):
    with pytest.raises(UnclearChange, match=cell):
        with_grid(slide_of(SALES), 0, [["", "Sales"], ["North", cell]])


def test_entries_are_added_and_an_emptied_one_goes():
    assert [item.text for item in with_entry_after(LIST, ("items", 0, "text"), "White").items] == [
        "Green",
        "White",
        "Black",
    ]
    assert with_entry_after(LIST, ("items", 0, "points", 0), "Cheap").items[0].points == ["Mild", "Cheap"]
    assert with_field(LIST, ("items", 1, "text"), "").items == LIST.items[:1]


def test_a_chart_with_a_loss_is_not_offered_as_a_pie():
    def forms(values):
        chart = SALES.copy_with(series=[{"values": values}])
        return {alternative.operation.form for alternative in alternatives_for(slide_of(chart), 1)}

    assert "pie" in forms([1, 2]) and "pie" not in forms([1, -2]) and "bar" in forms([1, -2])


def test_a_chapter_that_is_renamed_on_the_agenda_is_renamed_everywhere():
    agenda = Agenda(id="g", title="Agenda", items=[Item(heading="Leaves")])
    slides = [agenda, Section(id="s", title="Leaves"), LIST.copy_with(chapter="Leaves")]
    new_agenda, section, content = applied(slides, SetField(slide=1, path=["items", 0, "heading"], text="Kinds"))
    assert (new_agenda.slide.items[0].heading, section.slide.title, content.chapter) == ("Kinds",) * 3
