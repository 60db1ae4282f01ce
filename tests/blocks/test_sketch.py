"""Sketches: their geometry, their labels, and what a model may get wrong."""

import random
from contextlib import suppress
from io import BytesIO
from zipfile import ZipFile

import pytest

from pptgraph.blocks.diagrams.sketch import SketchBlock
from pptgraph.blocks.diagrams.sketch_layout.plane import crosses, holds
from pptgraph.blocks.diagrams.sketch_parts import SketchPart
from pptgraph.deck.model import Deck
from pptgraph.planning.menu import uses_on_offer
from pptgraph.rendering.pptx import render_pptx
from pptgraph.rendering.svg.canvas import Canvas
from pptgraph.rendering.svg.paths import corners_of
from pptgraph.replies.block import BlockRequest
from pptgraph.replies.schema import Reply
from pptgraph.replies.strict import object_schema
from pptgraph.roles import texts_in
from pptgraph.themes.building import theme_named
from pptgraph.themes.builtin import THEMES
from tests.layout.checks import assert_sound, missing_words, shapes_named, too_faint_runs
from tests.layout.pages import BUSINESS, page_of, pages_of, slide_of


def part(form, *points, **fields):
    return {"form": form, "points": list(points), **fields}


def drawn(*parts):
    return page_of(SketchBlock(shapes=list(parts)))


def labels_on(page):
    return {shape.paragraphs[0].text: shape.box for shape in shapes_named(page, "Label")}


TRIANGLE = part("polygon", [0, 0], [4, 0], [0, 3])


@pytest.mark.parametrize("unit", [1e-9, 1, 1.5e11])
def test_both_axes_have_one_scale_and_y_runs_upwards(unit):
    (triangle,) = shapes_named(drawn(part("polygon", [0, 0], [4 * unit, 0], [0, 3 * unit])), "Polygon")
    assert triangle.box.w / triangle.box.h == pytest.approx(4 / 3)
    assert triangle.box.h > 300
    assert triangle.look.points == ((0, 1), (1, 1), (0, 0))


def test_only_a_right_angle_is_marked_with_a_square():
    page = drawn(TRIANGLE, part("angle", [4, 0], [0, 0], [0, 3]), part("angle", [0, 0], [4, 0], [0, 3]))
    square, arc = sorted(shapes_named(page, "Angle"), key=lambda shape: shape.box.x)
    assert len(square.look.points) == 3 < len(arc.look.points)
    assert square.box.w == pytest.approx(square.box.h)


def test_a_label_stands_in_a_shape_that_holds_it_and_beside_a_line_away_from_the_centre():
    page = drawn(
        part("polygon", [0, 0], [4, 0], [4, 3], [0, 3], label="Hall"),
        part("circle", [6, 1], radius=0.1, label="Fountain"),
        part("line", [0, 0], [4, 0], label="4 m"),
    )
    labels = labels_on(page)
    hall, fountain = (shapes_named(page, name)[0].box for name in ("Polygon", "Circle"))
    assert holds(hall, labels["Hall"])
    assert labels["Fountain"].intersection(fountain).area == 0
    assert labels["4 m"].y > hall.bottom
    assert labels["4 m"].centre == pytest.approx(hall.centre)


def test_the_labels_of_a_number_line_stand_in_one_row():
    points = [part("point", [x, 0], label=str(x)) for x in range(-5, 6)]
    labels = labels_on(drawn(part("arrow", [-6, 0], [6, 0]), *points))
    assert len(labels) == len(points)
    assert len({round(box.y) for box in labels.values()}) == 1


@pytest.mark.parametrize("theme_name", THEMES)
def test_the_examples_labels_can_be_read_and_cross_no_line(theme_name):
    theme = theme_named(theme_name)
    page = page_of(SketchBlock.example("sketch", "en", 16), theme=theme)
    lines = [corners_of(shape.look, shape.box) for shape in shapes_named(page, ("Line", "Arrow"))]
    assert [text for text, box in labels_on(page).items() if any(crosses(line, box) for line in lines)] == []
    assert too_faint_runs(page, theme) == []


def test_an_arrow_has_its_head_in_the_file_and_in_the_preview():
    block = SketchBlock(shapes=[part("arrow", [0, 0], [1, 0])])
    (arrow,) = shapes_named(page_of(block), "Arrow")
    assert f"M{arrow.box.right:.1f} {arrow.box.y:.1f}L" in Canvas(BUSINESS).shape(arrow.box, arrow.look)
    with ZipFile(BytesIO(render_pptx(Deck(slides=[slide_of(block)]), BUSINESS).data)) as package:
        assert package.read("ppt/slides/slide1.xml").count(b"<a:tailEnd") == 1


def test_a_right_to_left_deck_does_not_mirror_it():
    block = SketchBlock(shapes=[TRIANGLE, part("point", [0, 0], label="A"), part("point", [4, 0], label="B")])
    (page,) = pages_of(slide_of(block), language="ar")
    assert shapes_named(page, "Polygon")[0].look.points == ((0, 1), (1, 1), (0, 0))
    assert labels_on(page)["A"].x < labels_on(page)["B"].x


def test_labels_are_wording_and_coordinates_are_not_figures():
    block = SketchBlock(shapes=[part("circle", [17, 23], radius=41, label="5 cm", role="main")])
    assert [text.text for text in texts_in(block)] == ["5 cm"]
    assert block.data_values() == []


def test_the_writer_is_asked_for_points_as_numbers():
    request = BlockRequest("sketch")
    reply = Reply("Sketch", object_schema(request.properties), request.read)
    assert "points (list of lists of numbers)" in reply.fields
    written = reply.read({"shapes": [TRIANGLE, part("point", ["-1.5", 2])]})
    assert [shape.points for shape in written.block.shapes] == [TRIANGLE["points"], [[-1.5, 2]]]


def test_a_small_prompt_is_not_offered_it():
    assert "sketch" in uses_on_offer(0, can_illustrate=False)
    assert "sketch" not in uses_on_offer(0, can_illustrate=False, is_small=True)


@pytest.mark.parametrize(
    ("wrong", "objection"),
    [
        (part("line", [1, 1]), "2 or more different points"),
        (part("arrow", [1, 1], [1, 1]), "2 or more different points"),
        (part("polygon", [0, 0], [1, 1]), "3 or more"),
        (part("circle", [0, 0], radius=0), "radius must be above 0"),
        (part("ellipse", [0, 0], [0, 1]), "differ in both"),
        (part("angle", [0, 0], [1, 1]), "the vertex"),
        (part("point"), "1 point"),
        (part("point", [1, 2, 3]), "at most 2"),
        (part("point", [1e308, 0]), "less than or equal"),
        (part("point", [float("nan"), 0]), "finite"),
    ],
)
def test_the_writer_is_told_what_is_wrong_with_a_part(wrong, objection):
    with pytest.raises(ValueError, match=objection):
        BlockRequest("sketch").read({"shapes": [TRIANGLE, wrong]})


def random_part(rng, coordinates):
    """Any part that is not refused."""
    while True:
        form = rng.choice(["line", "arrow", "polygon", "circle", "ellipse", "angle", "point", "label"])
        points = [rng.choices(coordinates, k=2) for _ in range(rng.randint(1, 4))]
        label = rng.choice(["", "", "A", "a<sup>2</sup>", "Normal force", "入射光线"])
        role = rng.choice(["main", "second", "plain", "guide"])
        with suppress(ValueError):
            return SketchPart(form=form, points=points, radius=rng.choice(coordinates), label=label, role=role)


@pytest.mark.parametrize("seed", range(30))
def test_any_parts_are_drawn_soundly(seed):
    rng = random.Random(seed)
    coordinates = rng.choice([range(-5, 6), [0, 1], [0, 5e-324, 1e-300], [-1e100, 0, 1, 1e100], [1e15, 1e15 + 1, 1e-9]])
    slide = slide_of(SketchBlock(shapes=[random_part(rng, coordinates) for _ in range(rng.choice([1, 2, 6, 16]))]))
    pages = pages_of(slide)
    for page in pages:
        assert_sound(page, BUSINESS)
    assert missing_words(slide, pages) == []


def test_a_point_that_lines_hem_in_has_its_label_between_them():
    lines = [
        [[0, 118], [0, 0], [160, 0]],
        [[20, 100], [100, 20]],
        [[60, 100], [140, 20]],
        [[20, 20], [100, 100]],
        [[0, 60], [60, 60], [60, 0]],
        [[0, 80], [80, 80], [80, 0]],
    ]
    page = drawn(*(part("line", *line) for line in lines), part("point", [60, 60], label="£3, 60 cups"))
    (label,) = shapes_named(page, "Label")
    assert not any(crosses(corners_of(line.look, line.box), label.box) for line in shapes_named(page, "Line"))
    assert label.look.fill is None


def test_a_label_with_no_clear_place_hides_the_lines_behind_it():
    hatching = part("line", *([x, y] for x in range(0, 36, 3) for y in (0, 16)))
    (label,) = shapes_named(drawn(hatching, part("point", [19, 8], label="The middle of the field")), "Label")
    assert label.look.fill is not None
