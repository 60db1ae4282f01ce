"""The docs' examples run, page by page, and what the code writes into them is current."""

import re
import shlex
import shutil
from pathlib import Path

import pytest

from pptgraph.settings import Settings, environment_variable
from scripts.reference import DOCS, generated_pages
from tests.documents import SALES, pdf, saved, workbook
from tests.flow.imported import colleagues_deck
from tests.looks.made import logo_file
from tests.samples import ROOT
from tests.templates.made import starter

PAGES = [*ROOT.glob("README*.md"), *sorted(DOCS.glob("*.md"))]
SERVERS = ("ui", "worker", "serve", "mcp")


def examples(page):
    """The page's examples in order, each as its language and its text. Each shell command is one example."""
    found = []
    for language, block in re.findall(r"(?ms)^```(\w+)\n(.*?)^```", page.read_text(encoding="utf-8")):
        if language == "sh":
            commands = [line for line in block.splitlines() if line.startswith("pptgraph ")]
            found += [(language, command) for command in commands if command.split()[1] not in SERVERS]
        elif language in ("python", "json", "markdown", "toml"):
            found.append((language, block))
    return found


@pytest.mark.slow
@pytest.mark.parametrize("page", [page for page in PAGES if examples(page)], ids=lambda page: page.name)
def test_a_pages_examples_run(page, cli, standin, request):
    shutil.copytree(ROOT / "examples", "examples")
    Path("report.pdf").write_bytes(pdf("Revenue rose 23% in the north, 12% in the south and 41% abroad."))
    Path("sales.xlsx").write_bytes(workbook(SALES))
    Path("acme.potx").write_bytes(saved(starter()))
    Path("ferries.pptx").write_bytes(colleagues_deck())
    logo_file()
    Path("titles.txt").write_text("Why now\nWhat it costs\nWhat we ask")
    for language, text in examples(page):
        if language == "python":
            exec(text, {})
        elif language == "sh":
            if "--detach" in text:
                request.getfixturevalue("postgres")
            ran = cli(*shlex.split(text, comments=True)[1:])
            assert ran.code == (3 if re.search("# .*(asks|waits|提问)", text) else 0), (text, ran)
        elif language == "toml":
            Path("ours.toml").write_text(text, encoding="utf-8")
        elif not text.startswith('{"type"'):
            Path(name := "a.json" if language == "json" else "a.md").write_text(text, encoding="utf-8")
            assert cli("render", name, "-o", "a.pptx")[::2] == (0, "")


def test_the_generated_pages_are_current():
    assert [name for name, text in generated_pages().items() if (DOCS / name).read_text(encoding="utf-8") != text] == []


def test_every_link_leads_somewhere_and_every_setting_is_explained():
    for page in PAGES:
        text = re.sub(r"(?s)```.*?```|`.*?`", "", page.read_text(encoding="utf-8"))
        targets = re.findall(r"\]\((?!http)([^)#]+)", text)
        assert [target for target in targets if not (page.parent / target).exists()] == []
    assert [
        name
        for name in map(environment_variable, Settings.model_fields)
        if name not in (DOCS / "settings.md").read_text(encoding="utf-8")
    ] == []
