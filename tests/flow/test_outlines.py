import json
from pathlib import Path

import pytest
from langgraph.types import Command

from pptgraph import InputError, build_graph
from tests.decks import FULL_EN, assert_whole, message, thread, titles
from tests.standin import chat
from tests.standin.server import Text

FIVE = ["Why tea, why now?", "成本 & <风险>", "3 *simple* rules.", "what nurses TOLD us", "The 2031 plan: 45 wards"]
WRITTEN = {
    "headings": "# Tea\n\n" + "".join(f"## {own}\n\nSome words.\n" for own in FIVE),
    "numbers": "".join(f"{n}. {own}\r\n   - a detail\r\n" for n, own in enumerate(FIVE, 1)),
    "pages": "".join(f"第{n}页：{own}\n" for n, own in enumerate(FIVE, 1)),
}


@pytest.fixture
def wilful(standin):
    """A model that retitles whatever it is given."""

    def intercept(call):
        if call.name.startswith(("Slide", "ChapterOutline")):
            answer = chat.answer(call.body["messages"])
            for n, own in enumerate(answer.get("slides", [answer])):
                own["title"] = f"A better title {chr(97 + n)}"
            return Text(json.dumps(answer))
        return None

    standin.intercept = intercept


@pytest.mark.parametrize("text", [*WRITTEN.values(), "\n".join(FIVE)], ids=[*WRITTEN, "lines"])
def test_an_outline_files_titles_come_out_to_the_letter(cli, wilful, text):
    Path("outline.txt").write_text(text, encoding="utf-16")
    assert titles(cli("make", "tea", "--outline", "outline.txt", "--yes", "--json").result["path"])[1:-1] == FIVE


@pytest.mark.parametrize("text", [*WRITTEN.values(), "; ".join(FIVE[:2] + FIVE[3:])], ids=[*WRITTEN, "inline"])
def test_so_do_those_of_an_outline_in_the_message(wilful, text):
    out = build_graph().invoke(
        message(f"A deck on tea with these titles:{' ' if '; ' in text else chr(10)}{text}", yes=True)
    )
    assert titles(out["path"])[1:-1] == [own for own in FIVE if own in text]


@pytest.mark.parametrize(("count", "made"), [(3, 5), (5, 5), (6, 6), (14, 14), (25, 25)])
def test_a_slide_count_holds_as_far_as_the_outline_allows(wilful, count, made):
    out = build_graph().invoke(message("tea", outline=WRITTEN["headings"], slides=count, yes=True))
    assert_whole(out["path"], made)
    assert [own for own in titles(out["path"]) if own in FIVE] == FIVE


def test_a_users_chapters_become_sections(wilful):
    out = build_graph().invoke(message("tea", outline="# T\n## One\n### a\n### b\n## Two\n### Summary", yes=True))
    assert titles(out["path"]) == ["T", "One", "a", "b", "Two", "Summary"]


def reviewed(graph, given):
    return graph.invoke(given, thread())["__interrupt__"][0].value["outline"]


def test_a_review_comes_before_any_slide_and_an_edited_outline_is_kept(graph, standin, wilful):
    rows = reviewed(graph, message(FULL_EN, review=True))
    assert len(rows) == 12 and not standin.named("Slide") and not standin.named("images")
    with pytest.raises(InputError, match="no kind 'sankey'"):
        graph.invoke(Command(resume=[{"title": "a", "kind": "sankey"}]), thread())
    rows = [
        rows[0] | {"title": "Mine"},
        rows[4] | {"title": "Up 977%", "kind": "process"},
        rows[3],
        {"title": "New"},
        *rows[-2:],
    ]
    out = graph.invoke(Command(resume=rows), thread())
    assert titles(out["path"]) == [row["title"] for row in rows] and "Slide_process" in {
        own.name for own in standin.calls
    }


@pytest.mark.parametrize("database", ["sqlite"], indirect=True)
def test_a_change_in_words_is_shown_again_until_it_is_approved(graph, standin):
    rows = reviewed(graph, message(FULL_EN, review=True))
    assert reviewed(graph, Command(resume="delete slide 40")) == rows
    assert reviewed(graph, message("delete slide 4")) == rows[:3] + rows[4:]
    assert titles(graph.invoke(Command(resume=True), thread())["path"]) == [own["title"] for own in rows[:3] + rows[4:]]


def test_the_command_line_shows_the_outline_and_takes_ok(cli, standin):
    ran = cli("make", FULL_EN, "--review", "--thread", "t1")
    assert ran.code == 3 and "12. Sources" in ran.out
    assert cli("say", "t1", "looks good", "--json").result["slides"] == 12 and not standin.named("Change")
