"""Flow charts."""

from collections import Counter
from itertools import combinations, product

import pytest

from pptgraph.blocks.diagrams.flow import FlowBlock
from pptgraph.blocks.diagrams.flow_layout.tracks import plans_for
from pptgraph.composition.pages import lay_out
from pptgraph.deck.model import Deck
from pptgraph.deck.slides import BlockSlide
from pptgraph.layout.context import NoRoom
from pptgraph.themes.building import theme_named
from pptgraph.themes.geometry import Box
from tests.blocks.graphs import (
    FULL,
    HALF,
    MAIN,
    Drawn,
    assert_sound,
    fits,
    flow,
    holds,
    overlap,
    random_flow,
    segments_of,
    text_of,
)
from tests.samples import showcase

TEN_STEPS = ">".join(f"Step number {number}" for number in range(10))


def assert_faithful(block, drawn):
    """The drawing has every word and every edge, and suggests no other edge."""
    assert [text_of(shape) for shape in drawn.nodes] == [f"{node.label} {node.detail}".strip() for node in block.nodes]
    assert Counter(map(text_of, drawn.named("Label"))) == Counter(edge.label for edge in block.edges if edge.label)

    ids = [node.id for node in block.nodes]
    edges = Counter((ids.index(edge.source), ids.index(edge.target)) for edge in block.edges)
    arrows = Counter(map(drawn.ends_of, drawn.connectors))
    arrows.update(drawn.ends_of(connector)[::-1] for connector in drawn.connectors if connector.has_start_arrow)
    assert arrows == edges
    for one, other in combinations(drawn.connectors, 2):
        if _run_together(one, other):
            assert (drawn.ends_of(one)[0], drawn.ends_of(other)[1]) in edges
            assert (drawn.ends_of(other)[0], drawn.ends_of(one)[1]) in edges

    frames = drawn.named("Frame")
    assert not any(overlap(one.box, other.box) for one, other in combinations(frames, 2))
    assert {text_of(caption) for caption in drawn.named("Caption")} == {node.group for node in block.nodes} - {""}
    for frame, caption in zip(frames, drawn.named("Caption"), strict=True):
        assert holds(frame.box, caption.box)
        for node, shape in zip(block.nodes, drawn.nodes, strict=True):
            assert holds(frame.box, shape.box) if node.group == text_of(caption) else not overlap(frame.box, shape.box)


def _run_together(one, other):
    for first, second in product(segments_of(one), segments_of(other)):
        common = first.inset(-1, -1, -1, -1).intersection(second.inset(-1, -1, -1, -1))
        if common.area > 0 and max(common.w, common.h) > 3:
            return True
    return False


@pytest.mark.parametrize("seed", range(40))
def test_any_graph_is_drawn_whole_or_divided_with_nothing_lost(seed):
    block = random_flow(seed)
    parts = [block] if fits(block) else block.parts(fits)

    for part in parts:
        drawn = Drawn(part)
        assert_sound(drawn)
        assert_faithful(part, drawn)
    assert [node for part in parts for node in part.nodes if not node.repeated] == block.nodes
    assert Counter(edge for part in parts for edge in part.edges) == Counter(block.edges)


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize(("place", "box"), [("full", FULL), ("main", MAIN), ("half", HALF)])
def test_the_example_fits_with_any_count_in_its_limits(place, box, language):
    fewest, most = FlowBlock.limits[place]
    for count in range(fewest, most + 1):
        block = FlowBlock.example("flow", language, count)
        drawn = Drawn(block, box)
        assert len(block.nodes) == count
        assert_sound(drawn)
        assert_faithful(block, drawn)


def test_the_same_chart_is_always_drawn_the_same():
    block = FlowBlock.example("flow", "en", 10)
    first = Drawn(block).group
    plans_for.cache_clear()
    assert Drawn(block).group == first


def test_the_main_path_is_straight_and_a_detour_lies_under_it():
    drawn = Drawn(flow("a>b", "b>c:yes", "c>d", "b>x:no", "x>c"))
    *path, detour = (node.box for node in drawn.nodes)

    assert len({box.middle for box in path}) == 1
    assert [box.x for box in path] == sorted(box.x for box in path)
    assert detour.y > path[0].bottom


def test_a_long_flow_with_a_loop_uses_its_height_for_larger_type():
    path = "Commit>Build>Unit tests>Tests pass>Deploy to staging>Smoke tests>Release"
    drawn = Drawn(flow(path, "Tests pass>Fix the code:no", "Fix the code>Commit"))

    assert_sound(drawn)
    assert drawn.nodes[0].paragraphs[0].runs[0].size >= 16
    assert drawn.group.box.h > 0.7 * FULL.h


def test_a_row_with_arrows_that_skip_steps_is_not_folded():
    path = "Input embeddings>Multi-head attention>Add & Norm>Feed-forward>Add + Norm>Output"
    drawn = Drawn(flow(path, "Input embeddings>Add & Norm:residual", "Add & Norm>Add + Norm:residual"))
    assert len({node.box.middle for node in drawn.nodes}) == 1


@pytest.mark.parametrize(("box", "axis"), [(FULL, "middle"), (Box(56, 126, 590, 364), "centre")])
def test_a_transformer_block_stands_in_line_with_its_residuals_in_its_frame(box, axis):
    inner = ["Multi-head attention", "Add & norm", "Feed-forward", "Add and norm"]
    block = flow(
        ">".join(["Input", *inner, "Output"]),
        "Input>Add & norm:residual",
        "Add & norm>Add and norm:residual",
        nodes={name: {"group": "Encoder block"} for name in inner},
    )
    drawn = Drawn(block, box)
    assert_sound(drawn)
    assert_faithful(block, drawn)

    (frame,) = drawn.named("Frame")
    assert len({getattr(node.box, axis) for node in drawn.nodes}) == 1
    assert all(holds(frame.box, label.box) for label in drawn.named("Label"))
    assert holds(frame.box, drawn.connectors[-1].box)
    assert drawn.nodes[0].paragraphs[0].runs[0].size >= 14


def test_a_long_chain_winds_back_in_even_rows():
    drawn = Drawn(flow(TEN_STEPS))
    boxes = [node.box for node in drawn.nodes]

    assert list(Counter(box.y for box in boxes).values()) == [5, 5]
    assert [box.x for box in boxes[:5]] == [box.x for box in boxes[:4:-1]]
    assert all(connector.is_straight for connector in drawn.connectors)


@pytest.mark.parametrize(("direction", "side"), [("auto", "bottom"), ("down", "bottom"), ("up", "top")])
def test_a_flow_runs_down_in_an_upright_box_or_as_it_is_told(direction, side):
    drawn = Drawn(flow("Collect the data>Train a model>Check its errors>Ship the model", direction=direction), HALF)
    assert [connector.start.side for connector in drawn.connectors] == [side] * 3
    assert drawn.warnings == []


def test_the_branches_of_a_fork_stand_in_one_column_in_their_order():
    hub, *branches = (node.box for node in Drawn(flow(*(f"hub>{name}" for name in "abcde"))).nodes)
    assert len({box.x for box in branches}) == 1
    assert [box.y for box in branches] == sorted(box.y for box in branches)
    assert hub.middle == branches[2].middle


def test_plain_arrows_there_and_back_are_one_line_with_two_heads():
    (connector,) = Drawn(flow("a>b>a")).connectors
    assert connector.has_arrow and connector.has_start_arrow


def test_the_way_through_a_highlighted_node_is_marked():
    drawn = Drawn(flow("a>b>c>d", nodes={"c": {"highlight": True}}))
    accent = drawn.context.tones.accent

    assert [node.look.fill == accent for node in drawn.nodes] == [False, False, True, False]
    assert [drawn.ends_of(line) for line in drawn.connectors if line.colour == accent] == [(1, 2), (2, 3)]


def test_an_edge_may_name_a_label_and_one_that_names_nothing_is_reported():
    nodes = [{"id": "a", "label": "Start"}, {"id": "b", "label": "End"}, {"id": "b", "label": "Again"}]
    edges = [{"source": "Start", "target": "b"}, {"source": "a", "target": "gone", "label": "late"}]
    drawn = Drawn(FlowBlock(nodes=nodes, edges=edges))

    assert list(map(drawn.ends_of, drawn.connectors)) == [(0, 1)]
    assert drawn.warnings == [
        "Several boxes of a diagram have the id 'b'. Lines that name it lead to the first.",
        "The arrow a → gone (late) is not drawn, since it names a box that is not there.",
    ]


def test_a_chart_too_large_continues_where_the_last_part_points():
    block = flow(">".join(f"Step number {number}" for number in range(40)))
    with pytest.raises(NoRoom):
        Drawn(block)

    first, second = block.parts(fits)
    assert first.nodes[-1] == second.nodes[0].copy_with(repeated=True)
    assert Drawn(first).nodes[-1].look.dashed


def test_a_deck_continues_a_large_chart_on_another_slide_as_a_chart():
    block = flow(">".join(f"Step number {number}" for number in range(40)))
    pages = lay_out(Deck(slides=[BlockSlide(title="Steps", blocks=[block])]), theme_named("business"))
    assert [(page.slide.title, page.slide.main_kind) for page in pages] == [
        ("Steps", "flow"),
        ("Steps (continued)", "flow"),
    ]


def test_a_node_too_long_for_any_slide_leaves_only_the_list():
    block = flow("a>b:then", nodes={"a": {"label": "word " * 900, "group": "Team"}})
    assert block.parts(fits) is None
    first, second = block.as_bullets()
    assert (first.text, first.points[0][-10:], second.heading) == ("Team", "→ b (then)", "b")


def test_the_alt_text_tells_the_arrows():
    assert flow("a>b:yes", nodes={"alone": {}}).alt_text("en") == "flow chart: a → b (yes); alone"


def test_a_boxs_labelled_links_each_have_an_exit_of_their_own():
    drawn = Drawn(showcase("en").slides[6].blocks[0])
    assert len({connector.start for connector in drawn.connectors}) == len(drawn.connectors)
