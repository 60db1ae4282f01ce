from pathlib import Path

import pytest

from tests.decks import SHORT_EN, assert_whole, opened
from tests.documents import SALES, saved, workbook
from tests.samples import CASES
from tests.templates.made import starter

OUTLINE = CASES / "q3-review.en.md"


@pytest.fixture(autouse=True)
def template(home):
    Path("acme.pptx").write_bytes(saved(starter()))


def layout_of_cover(path):
    return opened(path).slides[0].slide_layout.name


def test_render_says_which_layouts_it_chose(cli):
    ran = cli("render", OUTLINE, "--template", "acme.pptx", "-o", "a.pptx")
    assert 'cover: 1 "L1"; section: 3 "L3"; content: 2 "L2"' in ran.err and layout_of_cover("a.pptx") == "L1"


def test_a_saved_template_serves_any_machine_and_a_deck_keeps_its_copy(cli, standin, database, monkeypatch):
    assert cli("template", "add", "Acme", "acme.pptx", "--layout", "cover=l3").code == 0
    Path("acme.pptx").unlink()
    if database:
        monkeypatch.setenv("PPTGRAPH_HOME", "elsewhere")
    assert 'Acme  cover: 3 "L3"' in cli("template", "list").out
    result = cli("make", "6 slides on tea for nurses", "--template", "acme", "--thread", "t1", "--json").result
    assert_whole(result["path"], 6)
    assert layout_of_cover(result["path"]) == "L3" and 'cover: 3 "L3"' in result["message"]
    assert cli("template", "remove", "acme").code == 0 and cli("template", "remove", "acme").code == 2
    assert layout_of_cover(cli("say", "t1", "delete slide 3", "--json").result["path"]) == "L3"


def test_a_finished_deck_moves_to_a_template_and_back(cli, standin):
    cli("make", SHORT_EN, "--thread", "t1")
    calls = len(standin.calls)
    assert (
        layout_of_cover(cli("say", "t1", "use this template", "--template", "acme.pptx", "--json").result["path"])
        == "L1"
    )
    assert layout_of_cover(cli("say", "t1", 'Use the theme "tech"', "--json").result["path"]) == "Title Slide"
    assert len(standin.calls) == calls + 1


@pytest.mark.parametrize(
    ("name", "data", "said"),
    [
        ("a.pptx", workbook(SALES), "not a presentation"),
        ("a.potx", b"hello", "not a presentation"),
        ("a.ppt", bytes.fromhex("d0cf11e0a1b11ae1"), "save it as .pptx"),
        ("a.pptx", bytes.fromhex("d0cf11e0a1b11ae1") + "EncryptedPackage".encode("utf-16-le"), "password"),
        ("a.pptx", saved(starter())[:5000], "damaged"),
    ],
    ids=["workbook", "text", "old", "password", "cut"],
)
def test_a_file_that_is_no_template_says_what_to_do(cli, standin, name, data, said):
    Path(name).write_bytes(data)
    ran = cli("make", SHORT_EN, "--template", name)
    assert (ran.code, standin.calls) == (2, []) and name in ran.err and said in ran.err


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["template", "add", "a", "acme.pptx", "--layout", "cover=nope"], "1 L1; 2 L2"),
        (["template", "add", "a", "acme.pptx", "--layout", "back=1"], "no role 'back'"),
        (["template", "add", "../a", "acme.pptx"], "Bad template name"),
        (["render", OUTLINE, "--template", "nope", "-o", "a.pptx"], "no file or saved template 'nope'"),
    ],
)
def test_bad_arguments(cli, arguments, said):
    assert said in cli(*arguments).err


def test_the_same_request_with_the_same_files_returns_the_stored_deck(cli, standin):
    Path("sales.xlsx").write_bytes(workbook(SALES))
    arguments = ("make", SHORT_EN, "--template", "acme.pptx", "--from", "sales.xlsx", "--thread", "t1", "--json")
    first, calls = cli(*arguments).result, len(standin.calls)
    assert cli(*arguments).result == first and len(standin.calls) == calls
