"""Operations on a plan, with no graph and no model."""

from contextlib import suppress
from typing import get_args

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pptgraph.deck.kind_names import KIND_NAMES
from pptgraph.deck.slides import CONTENT_KINDS
from pptgraph.editing.editor import Editor
from pptgraph.editing.operations import AnyOperation
from pptgraph.editing.operations.arranging import Delete, Insert, MoveAfter, MoveTo, Swap
from pptgraph.editing.operations.data import RemoveData, SetValue
from pptgraph.editing.operations.exact_text import Replace, SetText
from pptgraph.editing.operations.form import ChangeKind
from pptgraph.editing.operations.rewriting import Rewrite, RewriteNotes
from pptgraph.errors import UnclearChange
from pptgraph.i18n.slide_labels import labels_for
from pptgraph.parts import Quotation, Reference
from pptgraph.planning.assembly import assemble
from pptgraph.planning.plan import plan_of
from tests.editing.strategies import arranging_operations
from tests.samples import example, of_kind

LABELS = labels_for("en")
KEPT_FIELDS = {"notes", "cites", "quotes", "picture", "items", "rows"}


def with_a_source_of_its_own(slide, number):
    if slide.kind not in CONTENT_KINDS:
        return slide
    return slide.copy_with(notes=f"notes {number}", cites=[number], quotes=[Quotation(source=number)])


SLIDES = [with_a_source_of_its_own(slide, number) for number, slide in enumerate(example("en").slides, 1)]
SOURCES = [Reference(number=number, title=f"source {number}") for number in range(1, len(SLIDES) + 1)]


def plan_after(slides, operations, id_prefix="n"):
    editor = Editor(plan_of(slides), LABELS, id_prefix)
    for operation in operations:
        operation.apply(editor)
    return editor.result()


def slides_after(slides, operations, id_prefix="n"):
    plan = plan_after(slides, operations, id_prefix)
    written = {planned.id: of_kind("cards").copy_with(notes="new") for planned in plan if planned.needs_writing}
    return assemble(plan, written, SOURCES, LABELS)


def place_after(slide, *operations):
    (planned,) = plan_after([slide.copy_with(id="s1", notes="Say this.")], operations)
    return planned


@pytest.mark.parametrize(
    ("operations", "order"),
    [
        ([Delete(slide=1), Swap(slide=2, other=3), MoveAfter(slide=6, after=2)], "s6 s5 s9 s7 s8"),
        ([MoveTo(slide=1, number=3), Delete(slide=3)], "s5 s4 s7 s8 s9"),
        ([MoveTo(slide=5, number=2), MoveTo(slide=6, number=3)], "s4 s8 s9 s5 s6 s7"),
        ([MoveTo(slide=1, number=4), MoveTo(slide=2, number=5)], "s6 s7 s8 s4 s5 s9"),
        (
            [Insert(after=1, title="a"), Insert(after=1, title="b"), MoveAfter(slide=6, after=0)],
            "s9 s4 n1 n2 s5 s6 s7 s8",
        ),
    ],
)
def test_numbers_mean_the_deck_as_the_user_saw_it(operations, order):
    assert [slide.id for slide in slides_after(SLIDES[3:9], operations)] == order.split()


def highest_number(operation):
    return max(value for _name, value in operation if isinstance(value, int))


def assert_only_the_named_slides_come_and_go(before, after, operations):
    deleted_ids = {before[operation.slide - 1].id for operation in operations if isinstance(operation, Delete)}
    insertions = [operation for operation in operations if isinstance(operation, Insert)]
    ids = [slide.id for slide in after]
    assert len(set(ids)) == len(ids) == len(before) - len(deleted_ids) + len(insertions)
    assert {slide.id for slide in before} - set(ids) == deleted_ids


def assert_the_frame_follows(slides):
    section_numbers = [slide.number for slide in slides if slide.kind == "section"]
    assert section_numbers == list(range(1, len(section_numbers) + 1))
    cited = sorted(set().union(*(slide.cites for slide in slides)))
    for slide in slides:
        if slide.kind == "sources":
            assert [source.number for source in slide.items] == cited


@given(st.lists(st.lists(arranging_operations(len(SLIDES)), min_size=1, max_size=4), max_size=5))
def test_ids_notes_and_citations_stay_with_their_slides(messages):
    originals = {slide.id: slide for slide in SLIDES if slide.kind in CONTENT_KINDS}
    slides = SLIDES
    for turn, operations in enumerate(messages):
        try:
            changed = slides_after(slides, operations, f"v{turn}-")
        except UnclearChange:
            assert max(map(highest_number, operations)) > len(slides)
            continue
        assert_only_the_named_slides_come_and_go(slides, changed, operations)
        assert_the_frame_follows(changed)
        for slide in changed:
            if slide.id in originals:
                assert slide.model_dump(include=KEPT_FIELDS) == originals[slide.id].model_dump(include=KEPT_FIELDS)
        slides = changed


def any_operation_of(operation_type):
    """Its numbers may be outside the deck, and its texts empty or not on the slide."""
    numbers = st.integers(-1, len(SLIDES) + 1)
    texts = st.sampled_from(["", "†", "the", "12.5", "\\1", "茶\n叶"])
    fields = {}
    for name, field in operation_type.model_fields.items():
        if name == "language":
            fields[name] = st.just("de")
        elif name == "path":
            fields[name] = st.lists(st.sampled_from(["title", "items", "text", "chapter", "blocks", 0, 1]), min_size=1)
        elif name == "rows":
            fields[name] = st.lists(st.lists(texts, min_size=1, max_size=3), min_size=1, max_size=3)
        elif name in ("block", "place"):
            fields[name] = st.integers(0, 2)
        elif name == "label" or (operation_type.__name__ in ("AddEntry", "InsertBlank") and field.annotation is str):
            fields[name] = texts.filter(bool)
        elif name in ("slides", "labels"):
            fields[name] = st.lists(numbers if name == "slides" else texts, min_size=2, max_size=3)
        elif field.annotation in (int, str):
            fields[name] = numbers if field.annotation is int else texts
        else:
            fields[name] = st.from_type(field.annotation)
    return st.builds(operation_type, **fields)


OPERATION_TYPES = get_args(get_args(AnyOperation)[0])


@given(st.lists(st.one_of(*map(any_operation_of, OPERATION_TYPES)), min_size=1, max_size=3))
def test_any_operations_give_a_plan_or_a_question(operations):
    with suppress(UnclearChange):
        plan = plan_after(SLIDES, operations)
        assert len({planned.id for planned in plan}) == len(plan)
        assert all(planned.kind in KIND_NAMES for planned in plan)


def test_only_whole_words_and_numbers_are_replaced():
    slide = of_kind("cards").copy_with(title="5 of 25, or 5.5, start art")
    planned = place_after(slide, Replace(slide=1, old="5", new="6"), Replace(slide=1, old="art", new="\\1"))
    assert planned.slide.title == "6 of 25, or 5.5, start \\1"


@pytest.mark.parametrize(
    "operation",
    [
        Replace(slide=1, old="quokka", new="tea"),
        SetValue(slide=1, row="quokka", value="3"),
        RemoveData(slide=1, label="quokka"),
    ],
)
def test_what_code_cannot_find_is_left_to_the_writer(operation):
    assert "quokka" in place_after(of_kind("chart"), operation).instruction


@pytest.mark.parametrize("operation", [SetText(slide=1, part="title"), Replace(slide=1, old="Tea")])
def test_a_slide_is_not_left_without_a_title(operation):
    with pytest.raises(UnclearChange, match="needs a title"):
        place_after(of_kind("cards").copy_with(title="Tea"), operation)


@pytest.mark.parametrize("other", [Rewrite(slide=1, instruction="shorter"), ChangeKind(slide=1, kind="funnel")])
def test_a_rewrite_of_the_notes_does_not_displace_one_of_the_slide(other):
    notes = RewriteNotes(slide=1, instruction="warmer")
    for operations in ([notes, other], [other, notes]):
        planned = place_after(of_kind("cards"), *operations)
        assert "warmer" in planned.instruction
        assert not planned.notes_only
