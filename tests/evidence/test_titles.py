"""A source goes by its document's title, where the document plainly has one."""

import docx
import pytest

from pptgraph.evidence.retrieval.research import Research
from pptgraph.rendering.pptx import render_pptx
from pptgraph.themes.building import theme_named
from tests.documents import pdf, read, saved
from tests.samples import example


@pytest.mark.parametrize(
    ("name", "text", "title"),
    [
        ("a.md", "# Tea report\n\n## Sales\nUp", "Tea report"),
        ("a.md", "# Sales\nUp\n\n# Costs\nDown", ""),
        ("a.md", "Draft\n\n# Sales\nUp", ""),
        ("a.html", "<title>Tea\n report</title><p>Up</p>", "Tea report"),
        ("a.html", f"<title>{'Tea ' * 40}</title><p>Up</p>", ""),
    ],
)
def test_a_text_has_its_only_top_heading(name, text, title):
    assert read(name, text.encode()).title == title


def test_office_files_have_their_title_paragraph_or_cover():
    word = docx.Document()
    word.add_paragraph("Draft")
    word.add_heading("Tea report", level=0)
    deck = example("en")

    assert read("a.docx", saved(word)).title == "Tea report"
    assert read("a.pptx", render_pptx(deck, theme_named("business")).data).title == deck.slides[0].title


def test_a_pdf_has_the_largest_type_of_its_first_page():
    in_three_sizes = "Confidential) Tj /F 24 Tf 0 -40 Td (Tea report) Tj /F 10 Tf 0 -40 Td (Sales rose in every month"
    assert read("a.pdf", pdf(in_three_sizes)).title == "Tea report"
    assert read("a.pdf", pdf("Sales rose in every month")).title == ""


def test_two_files_with_one_title_stay_two_sources():
    documents = [read(name, f"# Tea report\n\nSales in {name} rose".encode()) for name in ("old.md", "new.md")]
    sources = Research().extended(documents=documents).extended(documents=documents).sources
    assert [(source.title, source.remark) for source in sources] == [("Tea report", "old.md"), ("Tea report", "new.md")]
