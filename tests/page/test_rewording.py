"""The page never shows the command line's terms, whichever language a message was stored in."""

import re
from string import Formatter

import pytest
from babel.messages.extract import extract_from_file

from pptgraph.i18n import Phrase
from pptgraph.runtime.failures import explain_without_model
from pptgraph.ui.page_words import DETAILS, ERRORS, NOTICES
from pptgraph.ui.rewording import reword
from scripts.catalogues import ROOT

TERMS = re.compile(r"[A-Z]{2,}_[A-Z]|`pptgraph |\{state\}|\{thread_id\}")
# The page never runs these, or only before it serves anything.
NOT_ON_THE_PAGE = ("pptgraph/cli/", "pptgraph/storage/tokens.py", "pptgraph/runs/python_api.py", "ui/page_words.py")
ALSO_NOT_ON_THE_PAGE = (
    "{feature} needs PostgreSQL",
    "Cannot make the data folder",
    "PPTGRAPH_IMAGE_MODEL is not set.",
    "PPTGRAPH_MODEL and OPENAI_API_KEY (or",
    "OPENAI_API_KEY (or",
)
ORIGINALS = [original.text for original, _reworded in ERRORS + NOTICES]


@pytest.fixture(scope="module")
def sources():
    paths = [path for folder in ("pptgraph", "graph", "nodes", "ui") for path in (ROOT / folder).rglob("*.py")]
    kept = [path for path in paths if not path.relative_to(ROOT).as_posix().startswith(NOT_ON_THE_PAGE)]
    return {path: path.read_text(encoding="utf-8") for path in kept}


def test_every_phrase_with_such_a_term_has_words_for_the_page(sources):
    paths = [path for path, source in sources.items() if "Phrase(" in source and TERMS.search(source)]
    texts = {found[1] for path in paths for found in extract_from_file("python", path, keywords={"Phrase": None})}
    with_terms = {text for text in texts if TERMS.search(text) and not text.startswith(ALSO_NOT_ON_THE_PAGE)}
    assert with_terms - set(ORIGINALS) == set()


def test_every_message_that_is_reworded_is_still_in_use(sources):
    joined_literals = re.sub(r'"\n\s+"', "", "\n".join(sources.values()))
    assert [text for text in ORIGINALS + [detail.text for detail in DETAILS] if text not in joined_literals] == []


@pytest.mark.parametrize("stored_language", ["en", "zh"])
def test_no_term_is_left(stored_language):
    for text in ORIGINALS:
        values = {name: "7" for _, name, _, _ in Formatter().parse(text) if name}
        phrase = Phrase(text, **values | {"state": "SCHEMA", "thread_id": "a1b2"})
        shown = reword(phrase.in_language(stored_language), "zh", is_server=False)
        assert not re.search(r"[A-Z]{2,}_[A-Z]|`|SCHEMA|a1b2", shown), shown


def test_a_failure_is_translated_but_for_the_words_of_the_service():
    stored = str(
        explain_without_model({"state": "SCHEMA", "cause": "unreachable", "detail": "no connection: {refused}"})
    )
    shown = reword(stored, "zh", is_server=True)
    assert re.findall("[A-Za-z{}]+", shown) == ["{refused}"]
    assert "服务器的设置" in shown


def test_the_same_words_in_an_answer_stay():
    answer = "Slide 3 shows no connection between INIT and sales."
    assert reword(answer, "zh", is_server=False) == answer
