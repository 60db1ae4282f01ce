"""Timelines, processes, matrices, funnels, layers, Gantt charts, cycles and hubs."""

import io
import math
import random
from itertools import combinations, pairwise

import pytest
from pptx import Presentation

from pptgraph.blocks.catalogue import CHOICES
from pptgraph.blocks.diagrams.cycle import CycleBlock
from pptgraph.blocks.diagrams.funnel import FunnelBlock
from pptgraph.blocks.diagrams.gantt import GanttBlock
from pptgraph.blocks.diagrams.gantt_layout import GanttTask
from pptgraph.blocks.diagrams.layers import Layer, LayersBlock
from pptgraph.blocks.diagrams.process import ProcessBlock
from pptgraph.blocks.diagrams.timeline import TimelineBlock
from pptgraph.composition.pages import lay_out
from pptgraph.deck.model import Deck
from pptgraph.deck.slides import BlockSlide
from pptgraph.layout.connector import Connector, middle_of
from pptgraph.layout.context import BODY_SIZES, SMALL_SIZE, LayoutContext, NoRoom
from pptgraph.layout.placed import Rule, Shape
from pptgraph.parts import Item, Milestone
from pptgraph.rendering.pptx import render_pptx
from pptgraph.richtext import plain
from pptgraph.roles import Role, texts_in
from pptgraph.themes.building import theme_named
from pptgraph.themes.builtin import THEMES
from pptgraph.themes.colour import TEXT_CONTRAST, contrast
from pptgraph.themes.geometry import Box

NAMES = ("timeline", "process", "matrix", "funnel", "pyramid", "layers", "gantt", "cycle", "hub")
ROOMS = {"full": Box(56, 120, 848, 330), "main": Box(56, 120, 510, 240), "half": Box(56, 120, 410, 330)}
FULL = ROOMS["full"]
TOLERANCE = 0.01


def example(name, count=4, language="en"):
    return CHOICES[name].block.example(name, language, count)


def draw(block, box=FULL, theme_name="business"):
    """The block's group in the largest type that fits, and its warnings."""
    theme = theme_named(theme_name)
    for size in BODY_SIZES:
        context = LayoutContext(theme, theme.frames["content"], size)
        try:
            (group,) = block.lay_out(context, box)
        except NoRoom:
            continue
        return group, [str(warning) for warning in context.warnings]
    raise NoRoom


def named(group, prefix):
    return [shape for shape in group.shapes if isinstance(shape, Shape) and shape.name.startswith(prefix)]


def connectors(group):
    return [shape for shape in group.shapes if isinstance(shape, Connector)]


def words(shape):
    return " ".join(plain(paragraph.text) for paragraph in shape.paragraphs)


def crosses(connector, shape):
    """Whether the line passes through the shape, more than a point inside its outline."""
    box = shape.box.inset(1, 1, 1, 1)
    for (start_x, start_y), (end_x, end_y) in pairwise(connector.outline):
        for step in range(21):
            x = start_x + (end_x - start_x) * step / 20
            y = start_y + (end_y - start_y) * step / 20
            if shape.look.preset == "ellipse":
                is_inside = math.dist((x, y), (box.centre, box.middle)) < box.w / 2
            else:
                is_inside = box.x < x < box.right and box.y < y < box.bottom
            if is_inside:
                return True
    return False


def check_drawing(block, group, room):
    shapes = named(group, "")
    assert group.description
    for shape in group.shapes:
        assert min(shape.box.w, shape.box.h) >= 0
        assert shape.box.x >= room.x - TOLERANCE and shape.box.right <= room.right + TOLERANCE
        assert shape.box.y >= room.y - TOLERANCE and shape.box.bottom <= room.bottom + TOLERANCE

    shown = " ".join(map(words, shapes))
    assert [text for text in texts_in(block) if text.role is not Role.MENTION and plain(text.text) not in shown] == []
    assert all(run.size >= SMALL_SIZE for shape in shapes for paragraph in shape.paragraphs for run in paragraph.runs)
    text_boxes = [shape.box.inset(*shape.insets) for shape in shapes if shape.paragraphs]
    assert all(one.intersection(other).area < 1 for one, other in combinations(text_boxes, 2))

    by_key = {shape.key: shape for shape in shapes}
    for connector in connectors(group):
        assert connector.points[0] == middle_of(by_key[connector.start.key].box, connector.start.side)
        assert connector.points[-1] == middle_of(by_key[connector.end.key].box, connector.end.side)
        assert [shape.name for shape in shapes if crosses(connector, shape)] == []


# Every diagram


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("name", NAMES)
def test_each_example_is_drawn_in_the_least_room_of_its_places(name, language):
    for place, limit in CHOICES[name].block.limits.items():
        for count in range(limit.fewest, limit.most + 1):
            block = example(name, count, language)
            group, warnings = draw(block, ROOMS[place])
            assert len(block.entries) == count
            assert warnings == []
            check_drawing(block, group, ROOMS[place])


def random_fields(name, rng):
    vocabulary = ["a", "margin", "Q1", "毛利", "冷藏产线", "<b>bold</b>", "x < y", "internationalisation"]

    def text(most_words=3):
        return " ".join(rng.choices(vocabulary, k=rng.randint(0, most_words)))

    def layer():
        return {"heading": text(2), "parts": several(lambda: text(2), 0, 5), "highlight": rng.random() < 0.3}

    def several(make, fewest=1, most=8):
        return [make() for _ in range(rng.randint(fewest, most))]

    def item():
        return {"heading": text(), "text": text(rng.choice([3, 3, 8, 60]))}

    def task():
        start, end = rng.choices([0, 0, 0.001, 0.5, 1, 2, 3, 4, 1e300], k=2)
        return {"heading": text(), "owner": text(1), "milestone": text(2), "start": start, "end": end}

    start = rng.choice([1, 1, 0, 98, 9999])
    match name:
        case "timeline":
            return {"items": several(lambda: item() | {"when": text(2)})}
        case "process":
            return {"items": several(item), "start": start}
        case "matrix":
            return {"items": several(item, 4, 4), "rows": several(text, 0, 2), "columns": several(text, 0, 2)}
        case "funnel" | "pyramid":
            return {"items": several(item), "shape": name, "start": start}
        case "layers":
            return {"items": several(layer, 1, 6), "across": several(layer, 0, 2)}
        case "gantt":
            return {"items": several(task), "periods": several(lambda: text(1), 1, 6)}
        case "cycle":
            return {"items": several(item), "centre": text(1), "centre_text": text(1)}
        case _:
            return {"items": several(item), "centre": text(2)}


@pytest.mark.parametrize("name", NAMES)
def test_random_content_is_drawn_soundly_or_has_no_room(name):
    rng = random.Random(name)
    drawn_count = 0
    for _ in range(40):
        block = CHOICES[name].block.model_validate(random_fields(name, rng))
        room = rng.choice([FULL, FULL, FULL, *ROOMS.values(), Box(0, 0, 40, 20)])
        listed = " ".join(f"{bullet.heading} {bullet.text} {' '.join(bullet.points)}" for bullet in block.as_bullets())
        assert all(text.text in listed for text in texts_in(block))
        try:
            group, _ = draw(block, room)
        except NoRoom:
            continue
        check_drawing(block, group, room)
        drawn_count += 1
    assert drawn_count >= 4


@pytest.mark.parametrize("theme_name", THEMES)
def test_text_on_a_fill_can_be_read(theme_name):
    palette = theme_named(theme_name).palette
    for name in NAMES:
        group, _ = draw(example(name), theme_name=theme_name)
        for shape in named(group, ""):
            if shape.look.fill and shape.look.fill.opacity == 1:
                colours = [run.colour.rgb(palette) for paragraph in shape.paragraphs for run in paragraph.runs]
                assert all(contrast(colour, shape.look.fill.rgb(palette)) >= TEXT_CONTRAST for colour in colours)


# Timelines and processes


def test_a_wide_timeline_puts_its_events_above_and_below_the_axis_by_turns():
    group, _ = draw(example("timeline", 5))
    dots = named(group, "Dot")
    assert len({dot.box.y for dot in dots}) == 1
    assert [event.box.y < dots[0].box.y for event in named(group, "Event")] == [True, False, True, False, True]


def timeline_of(dates):
    group, _ = draw(TimelineBlock(items=[Milestone(when=date, heading="A new store opens") for date in dates]))
    return group


@pytest.mark.parametrize(
    ("dates", "share"),
    [
        (("2000", "2002", "2010"), 0.2),
        (("1789年", "1799年", "1889年"), 0.1),
        (("Q1 2026", "Q4 2026", "Q1 2027"), 0.75),
        (("1 月", "2 月", "6 月"), 0.2),
        (("1 March 2026", "March 7, 2026", "2026-03-21"), 0.3),
        (("2000", "2002", "Later"), 0.5),
        (("2000", "2010", "2002"), 0.5),
    ],
)
def test_a_timeline_is_in_proportion_if_its_dates_can_be_read(dates, share):
    first, middle, last = (dot.box.x for dot in named(timeline_of(dates), "Dot"))
    assert (middle - first) / (last - first) == pytest.approx(share)


@pytest.mark.parametrize("years", [(1950, 2020, 2021, 2022, 2023, 2024), (1950, 1951, 1952, 1953, 1954, 2024)])
def test_events_that_are_close_in_time_keep_their_texts_apart(years):
    events = [event.box for event in named(timeline_of(map(str, years)), "Event")]
    assert all(event.right < next_but_one.x for event, next_but_one in zip(events, events[2:], strict=False))
    assert events[-1].right <= FULL.right


def test_a_narrow_timeline_runs_down():
    group, _ = draw(example("timeline"), ROOMS["half"])
    assert len({dot.box.x for dot in named(group, "Dot")}) == 1
    assert [words(date) for date in named(group, "Date")] == ["2019", "2021", "2023", "2025"]


def test_a_narrow_process_joins_each_step_to_the_next():
    group, _ = draw(example("process", 3), ROOMS["half"])
    joined = [(arrow.start.key, arrow.end.key) for arrow in connectors(group)]
    assert joined == [("Number 1", "Number 2"), ("Number 2", "Number 3")]


def test_six_steps_take_two_rows_of_three():
    group, _ = draw(example("process", 6))
    tops = [step.box.y for step in named(group, "Step")]
    assert tops == [tops[0]] * 3 + [tops[3]] * 3
    assert tops[0] < tops[3]


@pytest.mark.parametrize("block_type", [ProcessBlock, FunnelBlock])
def test_a_continuation_goes_on_counting(block_type):
    block = block_type(items=[Item(heading=f"Step {number}") for number in range(6)], start=3)
    assert [part.start for part in block.parts(lambda part: len(part.items) <= 4)] == [3, 6]


# Matrices and funnels


def test_a_matrix_has_each_label_on_the_side_of_its_cases():
    group, _ = draw(example("matrix"))
    left, right = named(group, "Column label")
    top, bottom = named(group, "Row label")
    assert (words(left), words(top)) == ("Little effort", "High value")
    assert left.box.right < FULL.centre < right.box.x
    assert top.box.bottom < FULL.middle < bottom.box.y
    assert [case.look.fill is not None for case in named(group, "Case")] == [True, False, False, False]


def test_a_highlight_that_names_no_case_is_reported():
    _, warnings = draw(example("matrix").copy_with(highlight="Other"))
    assert warnings == ["The matrix has no case 'Other' to highlight."]


def test_a_funnel_narrows_and_holds_its_headings_and_a_pyramid_widens():
    funnel = named(draw(example("funnel"))[0], "Level")
    pyramid = named(draw(example("pyramid"))[0], "Level")
    assert all(upper.box.w > lower.box.w for upper, lower in pairwise(funnel))
    assert all(upper.box.w < lower.box.w for upper, lower in pairwise(pyramid))
    assert words(funnel[0]) == "48,000 visits"
    assert [words(level) for level in pyramid] == ["1", "2", "3", "4"]


# Layers


@pytest.mark.parametrize(
    ("arrows", "expected"), [("up", [("Layer 2", "Layer 1")]), ("down", [("Layer 1", "Layer 2")]), ("none", [])]
)
def test_the_arrows_between_layers_point_as_asked(arrows, expected):
    group, _ = draw(example("layers", 2).copy_with(arrows=arrows))
    assert [(arrow.start.key, arrow.end.key) for arrow in connectors(group)] == expected


def test_a_part_with_a_long_word_is_wider_than_the_rest():
    group, _ = draw(LayersBlock(items=[Layer(heading="Apps", parts=["Internationalisation", *"ABCD"])]), ROOMS["main"])
    long, *others = (part.box.w for part in named(group, "Layer 1 part"))
    assert others == pytest.approx([others[0]] * 4)
    assert long > others[0]


def test_what_is_across_spans_all_layers():
    layers = [Layer(heading=heading) for heading in "ABC"]
    group, _ = draw(LayersBlock(items=layers, across=[Layer(heading="Security")]))
    top, _, bottom = named(group, "Layer")
    (pillar,) = named(group, "Across")
    assert (pillar.box.y, pillar.box.bottom) == pytest.approx((top.box.y, bottom.box.bottom))
    assert pillar.box.x > top.box.right


# Gantt charts


def gantt(*spans, milestone=""):
    tasks = [GanttTask(heading="Build", start=start, end=end, milestone=milestone) for start, end in spans]
    return GanttBlock(periods=["Q1", "Q2", "Q3", "Q4"], items=tasks)


def test_a_bar_runs_from_its_start_to_its_end_on_the_axis():
    group, _ = draw(gantt((0.5, 2.5)))
    first, _, third, _ = named(group, "Period")
    (bar,) = named(group, "Bar")
    assert (bar.box.x, bar.box.right) == pytest.approx((first.box.centre, third.box.centre))


def test_a_task_that_takes_no_time_is_a_diamond_at_that_time():
    group, _ = draw(gantt((1.5, 1.5)))
    (diamond,) = named(group, "Milestone")
    assert named(group, "Bar") == []
    assert diamond.box.centre == pytest.approx(named(group, "Period")[1].box.centre)


def test_a_milestone_is_centred_on_the_end_of_its_task():
    group, _ = draw(gantt((0, 2.5), milestone="Launch"))
    diamond = named(group, "Milestone")[0]
    assert diamond.box.centre == pytest.approx(named(group, "Period")[2].box.centre)


def test_bars_share_one_hue():
    differences = [{"owner": "Ann"}, {"owner": "Bo"}, {"highlight": True}, {"tentative": True}]
    tasks = [GanttTask(heading="Build", start=0, end=1, **fields) for fields in differences]
    bars = named(draw(GanttBlock(periods=["Q1", "Q2"], items=tasks))[0], "Bar")
    assert (len(bars), len({bar.look.fill.slot for bar in bars})) == (4, 1)


def test_the_axis_leaves_room_for_a_short_label_at_its_end():
    group, _ = draw(gantt((0, 1), (2, 4), milestone="Launch"))
    for diamond, label in zip(named(group, "Milestone ")[::2], named(group, "Milestone label"), strict=True):
        assert diamond.box.right < label.box.x < label.box.right <= FULL.right + TOLERANCE


def test_a_label_too_long_to_follow_its_milestone_stands_on_the_bar_or_before_it():
    group, _ = draw(gantt((0, 1), (2, 4), (3.9, 4), milestone="Internationalisationsverfahren review"))
    early, long, short = named(group, "Bar")
    after, before = named(group, "Milestone label")
    assert after.box.x > early.box.right
    assert words(long) == "Internationalisationsverfahren review"
    assert before.box.right < short.box.x


@pytest.mark.parametrize(("room", "owner_count"), [(FULL, 4), (Box(56, 120, 510, 330), 0)])
def test_a_year_by_months_fits_and_puts_its_owners_under_the_tasks_where_it_is_narrow(room, owner_count):
    months = ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"]
    tasks = [
        GanttTask(heading="Migrate customers", owner="Engineering", start=start, end=start + 3, milestone="Done")
        for start in range(0, 12, 3)
    ]
    block = GanttBlock(periods=months, items=tasks)
    group, warnings = draw(block, room)

    check_drawing(block, group, room)
    assert (len(named(group, "Owner")), warnings) == (owner_count, [])


@pytest.mark.parametrize(("owners", "column_cells"), [(["Ann", "", "", ""], 0), (["Ann", "Bo", "Cy", ""], 3)])
def test_owners_have_a_column_only_if_most_tasks_have_one(owners, column_cells):
    tasks = [GanttTask(heading="Build", owner=owner, start=0, end=2) for owner in owners]
    group, _warnings = draw(GanttBlock(periods=["Q1", "Q2", "Q3"], items=tasks))

    assert len(named(group, "Owner")) == column_cells
    assert any("Ann" in words(shape) for shape in named(group, "Task") + named(group, "Owner"))


def test_no_grid_line_crosses_a_milestones_label():
    group, _ = draw(gantt((0, 0.8), milestone="Board review"))
    (label,) = named(group, "Milestone label")
    lines = [rule.box for rule in group.shapes if isinstance(rule, Rule) and label.box.x < rule.box.x < label.box.right]
    assert lines
    assert not any(line.y < label.box.middle < line.bottom for line in lines)


@pytest.mark.parametrize(
    ("span", "drawn_as", "warning"),
    [
        ((3, 1), (1, 3), "The task 'Build' ends before it starts, so the two were swapped."),
        ((2, 9), (2, 4), "The task 'Build' runs past the last period, so its bar is cut off there."),
    ],
)
def test_a_task_that_is_not_on_the_axis_is_mended_with_a_warning(span, drawn_as, warning):
    group, warnings = draw(gantt(span))
    assert group == draw(gantt(drawn_as))[0]
    assert warnings == [warning]


def test_the_alt_text_of_a_gantt_chart_says_when_each_task_runs():
    assert gantt((0, 1), (0.5, 3)).alt_text("en") == "Gantt chart: Build: Q1; Build: Q1 – Q3"


# Cycles and hubs


@pytest.mark.parametrize("count", [3, 4, 5, 6])
def test_a_cycle_runs_clockwise_and_back_to_its_first_step(count):
    group, _ = draw(example("cycle", count))
    badges = named(group, "Number")
    bearings = [math.atan2(each.box.centre - FULL.centre, FULL.middle - each.box.middle) % math.tau for each in badges]
    assert bearings == sorted(bearings)
    joined = [(arrow.start.key, arrow.end.key) for arrow in connectors(group)]
    assert joined == list(pairwise(each.key for each in [*badges, badges[0]]))


def test_a_cycle_that_is_too_large_becomes_a_list_and_not_several_cycles():
    block = CycleBlock(items=[Item(heading=f"Step {number}", text="Some words " * 9) for number in range(14)])
    pages = lay_out(Deck(slides=[BlockSlide(title="Loop", blocks=[block])]), theme_named("business"))
    assert {page.slide.kind for page in pages} == {"bullets"}


def test_a_cycles_arcs_are_turned_connectors_that_are_glued_to_its_badges():
    deck = Deck(slides=[BlockSlide(title="Loop", blocks=[example("cycle")])])
    slide = Presentation(io.BytesIO(render_pptx(deck, theme_named("business")).data)).slides[0].element
    assert slide.xpath(".//p:cxnSp//a:prstGeom/@prst") == ["curvedConnector2"] * 4
    assert [int(turn) / 60_000 for turn in slide.xpath(".//p:cxnSp//a:xfrm/@rot")] == [45, 135, 45, 135]
    # An ellipse's sites are numbered anticlockwise from its top.
    assert slide.xpath(".//a:stCxn/@idx") == ["5", "3", "1", "7"]
    assert slide.xpath(".//a:endCxn/@idx") == ["7", "5", "3", "1"]


def test_a_hub_is_joined_to_each_item_and_is_read_first():
    group, _ = draw(example("hub", 5))
    assert words(group.shapes[0]) == "Customer record"
    assert [spoke.start.key for spoke in connectors(group)] == ["Centre"] * 5
    assert [dot.box.x < FULL.centre for dot in named(group, "Dot")] == [True, True, True, False, False]
