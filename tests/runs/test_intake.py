"""Nothing that comes with a command is passed over in silence."""

import pytest

from pptgraph import InputError, limits
from pptgraph.commands import Approve
from pptgraph.editing.review import parse_rows
from pptgraph.evidence.retrieval.reading import reading_cost
from pptgraph.files import File
from pptgraph.runs.owners import OPERATOR
from pptgraph.ui.material import tokens_to_read
from tests.runs.driving import MAKE_FOR_REVIEW, MAKE_SMALL, PLAIN, on_sqlite_only, run, view_of
from tests.standin.prompt import tokens

pytestmark = on_sqlite_only


def test_every_bad_file_is_named_with_its_reason(runs):
    uploads = [File("old.doc", b"x"), File("fine.md", b"Tea"), File("huge.pdf", bytes(limits.FILE_BYTES + 1))]
    command = MAKE_SMALL.copy_with(uploads=uploads, options=PLAIN.copy_with(files=["missing.csv"]))
    with pytest.raises(InputError, match=r"missing\.csv.*old\.doc.*old Office.*huge\.pdf.*limit is 50 MB") as refusal:
        runs.submit(OPERATOR, "t1", command)
    assert "fine.md" not in str(refusal.value)
    assert "huge.pdf" in refusal.value.in_language("zh") and "limit" not in refusal.value.in_language("zh")


@pytest.mark.slow
def test_a_source_list_that_has_nothing_to_list_is_left_out_with_a_warning(runs):
    run(runs, MAKE_FOR_REVIEW)
    rows = [*view_of(runs).question["outline"], {"title": "Sources", "kind": "sources"}]
    result = run(runs, Approve(outline=parse_rows(rows)))
    assert any("list of sources is left out" in warning for warning in result["warnings"])


@pytest.mark.slow
def test_the_page_foretells_what_reading_a_long_file_uses(runs, standin):
    parts = [f"## Ward {number}\n\n" + f"The nurses of ward {number} drink tea. " * 60 for number in range(40)]
    report = File("report.md", "\n\n".join(parts).encode())
    fewest, most = reading_cost(tokens_to_read(report), runs.services.prompt_tokens, runs.settings.read_tokens)
    run(runs, MAKE_FOR_REVIEW.copy_with(uploads=[report]))
    prompts = [message["content"] for call in standin.named("Findings") for message in call.body["messages"]]
    assert fewest < tokens("".join(prompts)) < most
    assert reading_cost(tokens_to_read(File("note.md", b"Tea")), 24_000, 200_000) is None
