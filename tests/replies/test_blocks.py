"""A writer's reply becomes the blocks that the outline chose, with the model's words as it wrote them."""

import json

import pytest

from pptgraph.blocks.catalogue import CHOICES
from pptgraph.deck.conversion import blocks_of
from pptgraph.deck.slide_text import shown_content
from pptgraph.deck.slides import BlockSlide, Chart
from pptgraph.evidence.queries.bridges import bar_sizes, has_bar
from pptgraph.evidence.queries.results import QueryResult
from pptgraph.evidence.queries.showing import as_chart
from pptgraph.nodes.tasks.writer import as_writer_json
from pptgraph.parts import Series
from pptgraph.replies.block import BlockRequest, CalculatedData
from pptgraph.replies.slide import blocks_reply
from pptgraph.richtext import plain
from tests.blocks.samples import example_block
from tests.replies.writers import REQUEST, reply_for

AROUND = {"title": "Sales rose", "notes": "They rose everywhere."}
RANKING = {"categories": ["East", "North", "West"], "series": [{"name": "Sales", "values": [2, 9, 5]}]}


def written(form, **fields):
    (block,) = blocks_of(reply_for(form).read(AROUND | fields))
    return block


def calculated(form, result, **fields):
    data = CalculatedData([1], lambda form, chosen: as_chart(result.in_order(chosen.order), form, "Total"))
    reply = blocks_reply(REQUEST, [BlockRequest(form, calculated=data)], "single")
    (block,) = blocks_of(reply.read(AROUND | {"results": [1]} | fields))
    return block


def result_of(categories, is_in_own_order=False, **series):
    """Each series is given as its unit and its values."""
    return QueryResult(
        method="",
        by="Group",
        categories=categories,
        series=[Series(name=name, values=values) for name, (_unit, values) in series.items()],
        units=[unit for unit, _values in series.values()],
        is_in_own_order=is_in_own_order,
    )


@pytest.mark.parametrize("name", [name for name, (block, _) in CHOICES.items() if "full" in block.limits])
def test_a_writer_that_repeats_a_block_gives_the_same_block(name):
    block = example_block(name, "en", "full")
    shown = json.loads(as_writer_json(BlockSlide(blocks=[block], **AROUND)))
    reply = blocks_reply(REQUEST, [BlockRequest(block.choice.name, old=block)], "single")
    (again,) = blocks_of(reply.read(shown))
    set_by_code = {"compact": True, "items": {"__all__": {"picture"}}}
    assert again.model_dump(exclude=set_by_code) == block.model_dump(exclude=set_by_code)


@pytest.mark.parametrize(
    "text", ["x**2 + y**2", "60*40*30 cm", "__init__ and a_b", "a < b, List<String>", "# of users"]
)
def test_what_only_looks_like_markdown_is_kept(text):
    assert plain(written("quote", text=text).text) == text


def test_code_is_taken_to_the_letter():
    code = 'def f(**options):\n    return "<br>&amp; `x` **y**"'
    assert written("code", code=code, items=[]).code == code


def test_a_backslash_that_json_took_for_an_escape_is_put_back():
    reply = json.loads(r'{"latex": "$\frac{\beta}{2} \times \rho$", "items": []}')
    assert written("formula", **reply).latex == r"\frac{\beta}{2} \times \rho"


def test_only_a_ranking_is_sorted():
    assert written("bar", **RANKING, is_ranking=True).categories == ["North", "West", "East"]
    assert written("bar", **RANKING, is_ranking=False).categories == RANKING["categories"]


def test_periods_keep_their_order_whatever_the_writer_says():
    years = result_of(["2024", "2025", "2026"], is_in_own_order=True, sales=("$", [2, 9, 5]))
    assert calculated("column", years, is_ranking=True).categories == ["2024", "2025", "2026"]


@pytest.mark.parametrize("unit", ["$", ""])
def test_an_amount_and_a_count_share_a_chart_only_on_two_axes(unit):
    result = result_of(["A", "B"], sales=(unit, [90_000, 70_000]), orders=("", [12, 9]))
    assert [series.name for series in calculated("column", result).series] == ["sales"]
    assert [series.name for series in calculated("combo", result).series] == ["sales", "orders"]


def test_code_calculates_a_waterfalls_steps():
    result = result_of(["Tea", "Cake"], FY25=("$", [100, 50]), FY26=("$", [130, 45]))
    bridge = calculated("waterfall", result)
    assert (bridge.categories, bridge.totals) == (["FY25", "Tea", "Cake", "FY26"], ["FY25", "FY26"])
    assert bridge.series[0].values == [150, 30, -5, 175]
    assert {150, 30, 5, 175} <= bar_sizes(result)


def totals_of(**amounts):
    series = {name: ("$", [amount]) for name, amount in amounts.items()}
    return result_of([""], **series).model_copy(update={"by": ""})


def test_code_finds_which_totals_a_bridge_deducts():
    bridge = calculated("waterfall", totals_of(gross=128, discounts=9, net=119, costs=102, grants=3, profit=20))
    assert bridge.series[0].values == [128, -9, 119, -102, 3, 20]
    assert bridge.totals == ["gross", "net", "profit"]


@pytest.mark.parametrize("amounts", [{"gross": 128, "discounts": 9, "profit": 17}, {"gross": 128, "net": 119}])
def test_totals_that_make_no_bridge_are_columns(amounts):
    chart = calculated("waterfall", totals_of(**amounts))
    assert (chart.chart, chart.series[0].values) == ("column", list(amounts.values()))


def test_calculated_bands_take_the_writers_order():
    result = result_of(["Low", "None", "High"], units=("", [30, 20, 10]))
    chart = calculated("bar", result, order=["None", "Low", "Medium"], is_ranking=True)
    assert (chart.categories, chart.series[0].values) == (["None", "Low", "High"], [20, 30, 10])


def test_blocks_that_format_1_has_a_kind_for_become_that_kind():
    remarks = {"items": [{"heading": "North leads", "text": "It opened two shops."}]}
    slide = reply_for("bar", "points", arrangement="main_side").read(AROUND | {"bar": RANKING, "points": remarks})
    assert isinstance(slide, Chart)
    assert (slide.chart, slide.items[0].heading) == ("bar", "North leads")


@pytest.mark.parametrize(
    ("form", "fields", "objection"),
    [
        ("bar", RANKING | {"categories": ["East", "North"]}, "values"),
        ("flow", {"nodes": [{"id": n, "label": n} for n in "abc"], "edges": [{"source": "a", "target": "z"}]}, "'z'"),
        ("cards", {"items": [{"heading": "One"}, {}]}, "empty"),
        ("timeline", {"items": [{"when": "May", "heading": "Start"}]}, "give 3 to"),
    ],
)
def test_what_the_model_can_put_right_is_objected_to(form, fields, objection):
    with pytest.raises(ValueError, match=objection):
        written(form, **fields)


def test_the_objection_to_a_chart_names_its_categories_and_every_uneven_series():
    values = {"North": [1, 2, 3], "South": [1, 2], "West": [1]}
    series = [{"name": name, "values": numbers} for name, numbers in values.items()]
    with pytest.raises(ValueError, match=r"needs 2 values, one for each of Q1, Q2; 'North' has 3, 'West' has 1$"):
        written("line", **RANKING | {"categories": ["Q1", "Q2"], "series": series})


@pytest.mark.parametrize(("place", "words"), [("half", 14), ("side", 12), ("strip", 10), ("aside", 12)])
def test_a_small_place_lowers_the_limit_on_words(place, words):
    text = BlockRequest("points", place).properties["items"]["items"]["properties"]["text"]
    assert text["description"].endswith(f"at most {words} words")


def test_a_title_cannot_break_between_a_number_and_its_word():
    slide = reply_for("bar").read(AROUND | RANKING | {"title": "The 16-month profit of 2013-2014 is well-known"})
    assert slide.title == "The 16\u2011month profit of 2013-2014 is well-known"


def test_a_slide_is_shown_back_to_the_model_as_it_would_write_it():
    series = [{"name": "Profit", "values": [-27895.123456, 16.912345, 5], "unit": "$"}]
    slide = reply_for("bar").read(AROUND | RANKING | {"series": series, "takeaway": "East **lost** money"})
    shown_back = json.loads(as_writer_json(slide))
    assert shown_back["takeaway"] == "East **lost** money"
    assert shown_back["series"][0]["values"] == [-27895.12, 16.9123, 5]
    assert "East; Profit: -$27,895.12; North; Profit: $16.9123;" in shown_content(slide)
    assert shown_content(slide).endswith("East lost money")


def test_a_step_of_a_bridge_is_still_known_as_the_writer_was_shown_it():
    result = result_of(["2025", "2026"], is_in_own_order=True, Sales=("$", [10000, 37895.123456]))
    assert [has_bar(result, size) for size in (27895.123456, 27895.12, 27895.2)] == [True, True, False]


@pytest.mark.parametrize(
    ("fields", "categories"),
    [
        ({"results": [1], "categories": [], "series": []}, ["A", "B"]),
        (RANKING | {"results": []}, RANKING["categories"]),
    ],
)
def test_beside_a_text_the_writer_chooses_between_a_result_and_its_own_data(fields, categories):
    result = result_of(["A", "B"], Sales=("", [2, 1]))
    data = CalculatedData([1], lambda form, _chosen: as_chart(result, form, "Total"), is_optional=True)
    request = BlockRequest("column", calculated=data)
    assert request.properties["results"]["minItems"] == request.properties["categories"]["minItems"] == 0
    assert request.read(fields).block.categories == categories
    with pytest.raises(ValueError, match="categories"):
        request.read({"results": [], "categories": [], "series": []})


def test_a_highlight_follows_a_column_whose_label_has_lost_its_unit():
    result = result_of([""], **{"All sports (USD)": ("$", [84]), "Soccer (USD)": ("$", [24])})
    block = calculated("bar", result, highlight="Soccer (USD)")
    assert (block.categories, block.highlight) == (["All sports", "Soccer"], "Soccer")
