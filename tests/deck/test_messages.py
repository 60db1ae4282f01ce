import pytest
from hypothesis import given
from hypothesis import strategies as st

from pptgraph.deck import messages
from pptgraph.deck.given import outline_in


@pytest.mark.parametrize(
    ("text", "numbers"),
    [
        ("把第4页改短，交换第6和第7页", [4, 6, 7]),
        ("删掉第 十二、十三 页", [12, 13]),
        ("swap slides 6 and 7, then slide #9", [6, 7, 9]),
        ("第" + "1" * 60 + "名", []),
    ],
)
def test_slides_named(text, numbers):
    assert messages.slides_named(text) == numbers


@pytest.mark.parametrize(
    "text", ["重新生成第5页", "重新生成配图", "make it a shorter deck", "add a new slide to the deck"]
)
def test_a_change_is_not_taken_for_a_new_deck(text):
    assert messages.plain_intent(text, "success") is None


def test_a_list_of_wishes_is_no_outline():
    assert outline_in("A deck on tea. Please:\n- keep it short\n- no jargon", whole=False).slides == []


@given(
    st.lists(st.from_regex(r"[A-Za-z茶][A-Za-z茶0-9 ,.?&<>%]{0,20}[a-z茶?]", fullmatch=True), min_size=2, max_size=9),
    st.sampled_from(["## {1}", "{0}. {1}", "{0}、{1}", "- {1}", "Slide {0}: {1}"]),
)
def test_any_titles_in_any_notation_are_kept(titles, line):
    text = "Use this outline:\n" + "\n".join(line.format(*pair) for pair in enumerate(titles, 1))
    assert [own.title for own in outline_in(text, whole=False).slides] == [" ".join(own.split()) for own in titles]
