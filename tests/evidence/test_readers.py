"""What is read from each type of file, and how a file that cannot be used is refused."""

import io
import zipfile
from pathlib import Path

import docx
import pytest
from docx.oxml import OxmlElement
from PIL import Image
from pptx import Presentation

from pptgraph import limits
from pptgraph.errors import InputError
from pptgraph.evidence.document import Block
from pptgraph.evidence.readers.pdf import recognition
from pptgraph.evidence.retrieval.cutting import MAX_TOKENS, cut_into_pieces
from pptgraph.pictures import as_data_uri
from pptgraph.rendering.pptx import render_pptx
from pptgraph.text import estimate_tokens
from pptgraph.themes.building import theme_named
from tests.documents import SALES, pdf, read, saved, separated, workbook
from tests.samples import example
from tests.standin.web import picture

PAGE = "Revenue rose to $9.4 million in the year, on strong exports."
PDF_ENCRYPTION = f"/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{'11' * 32}>/U<{'22' * 32}>>>/ID[<00><00>]"
OLD_OFFICE_FILE = bytes.fromhex("d0cf11e0a1b11ae1")
TITLE_ONLY_LAYOUT = 5


def test_a_pdf_keeps_its_pages():
    assert read("A.PDF", pdf("", PAGE)).blocks == [Block(place="p. 2", text=PAGE)]


def test_a_word_file_keeps_headings_nested_tables_and_pictures():
    word = docx.Document()
    word.add_heading("Results")
    word.add_picture(io.BytesIO(picture(1)))
    word.add_paragraph("Figure 1: the plant")
    table = word.add_table(2, 1)
    table.cell(0, 0).text = "Sales"
    table.cell(1, 0).add_table(1, 1).cell(0, 0).text = "42"

    document = read("a.docx", saved(word))

    assert Block(place="Results", header="Sales", text="42", headings=["Results"]) in document.blocks
    (figure,) = document.pictures
    assert figure.place == "Results"
    assert figure.caption == "Figure 1: the plant"


def marked_up_word():
    word = docx.Document()
    paragraph = word.add_paragraph("$45")
    paragraph.add_run("1").font.superscript = True
    paragraph.add_run(" 90").font.strike = True
    paragraph.add_run(" 80").font.hidden = True
    paragraph.add_run(" for 5")._r.append(OxmlElement("w:noBreakHyphen"))
    paragraph.add_run("10%").font.strike = False
    first, second, third = word.add_table(1, 3).rows[0].cells
    first.merge(second).text = "Total"
    third.text = "7"
    return saved(word)


def marked_up_html():
    return "$45<sup><a>1</a></sup><del> 90</del> for 5-10%<table><tr><td colspan=2>Total<td>7</table>"


@pytest.mark.parametrize(("name", "make_file"), [("a.docx", marked_up_word), ("a.html", marked_up_html)])
def test_markup_changes_no_number(name, make_file):
    paragraph, table = read(name, make_file()).blocks
    assert paragraph.text == "$45¹~~ 90~~ for 5-10%"
    assert table.header == "Total |  | 7"


def test_an_html_table_keeps_its_caption_its_columns_and_its_numbers_apart():
    html = (
        "<table><caption>In millions</caption><tr><th>Land<th>City<th>n"
        "<tr><td rowspan=2>US<td>LA<td>120<br>135"
        "<tr><td>NYC<td><div>45</div><div>12%</div>"
    )
    table = Block(header="In millions\nLand | City | n", text="US | LA | 120 135\nUS | NYC | 45 12%")
    assert read("a.html", html).blocks == [table]


def test_a_footnote_mark_on_a_slide_joins_no_number():
    presentation = Presentation()
    slide = presentation.slides.add_slide(presentation.slide_layouts[TITLE_ONLY_LAYOUT])
    paragraph = slide.shapes.title.text_frame.paragraphs[0]
    paragraph.add_run().text = "$45"
    mark = paragraph.add_run()
    mark.text = "1"
    mark.font._element.set("baseline", "30000")
    assert read("a.pptx", saved(presentation)).blocks[0].text == "$45¹"


def test_a_presentation_gives_its_text_charts_notes_and_pictures():
    document = read("a.pptx", render_pptx(example("en"), theme_named("tech")).data)
    chart = next(block for block in document.blocks if block.place == "slide 5" and block.header)
    assert "Commuting" in chart.text
    assert "1080" in chart.text
    assert "Two years in" in document.blocks[2].text
    assert len(document.pictures) == 1


def test_html_keeps_headings_tables_and_pictures_and_nothing_unseen():
    html = f"""<?xml version="1.0" encoding="gbk"?><script>evil()</script><h2>收入</h2><p>增长<b>23</b>%<!-- no --></p>
        <div style="display: none">hidden</div>
        <table><tr><th>地区<th>金额<tr><td>华东<td>5</table>以上<img src="{as_data_uri(picture(1))}" alt="厂房">"""
    document = read("a.htm", html.encode("gbk"))
    assert document.blocks == [
        Block(place="收入", headings=["收入"], text="收入"),
        Block(place="收入", headings=["收入"], text="增长23%"),
        Block(place="收入", headings=["收入"], header="地区 | 金额", text="华东 | 5"),
        Block(place="收入", headings=["收入"], text="以上"),
    ]
    assert [figure.caption for figure in document.pictures] == ["厂房"]


def test_markdown_keeps_headings_tables_and_pictures():
    document = read("a.md", f"# A\n\n```\n# code\n```\n\n| x |\n|---|\n| 1 |\n\n![厂房]({as_data_uri(picture(1))})")
    assert {block.place for block in document.blocks} == {"A"}
    assert Block(place="A", header="| x |", text="| 1 |", headings=["A"]) in document.blocks
    assert [figure.caption for figure in document.pictures] == ["厂房"]


def test_a_long_table_repeats_its_header_and_unit_in_each_passage():
    rows = "\n".join(f"科目{number} 1,234,567.00 2,345,678.00" for number in range(40))
    blocks = [
        Block(place="p. 1", text=f"1、合并利润表\n单位：万元\n项目 本期发生额 上期发生额\n{rows}"),
        Block(place="p. 2", text=rows),
        Block(place="Costs", header="a | b", text=rows),
        Block(place="x", text="字" * 3000),
    ]
    passages = list(cut_into_pieces(blocks))
    assert len(passages) > 12
    for place, text, _section in passages:
        assert estimate_tokens(text) <= MAX_TOKENS + 20
        if place.startswith("p."):
            assert text.startswith("1、合并利润表\n单位：万元\n项目")
        if place == "Costs":
            assert text.startswith("a | b\n")


SIMPLIFIED_CHINESE = [["地区", "销售额"], ["华东", 1200], ["华南", 800], ["华北", 650]]
TRADITIONAL_CHINESE = [["地區", "銷售額"], ["臺北", 1200], ["高雄", 800], ["臺中", 650]]
JAPANESE = [["店舗", "売上"], ["東京本店", 1200], ["大阪支店", 800], ["名古屋", 650]]
KOREAN = [["지점", "매출"], ["서울", 1200], ["부산", 800], ["대구", 650]]
GERMAN = [["Region", "Umsatz in €"], ["Köln", 1200], ["München", 800]]
ONE_EURO_SIGN = [["Region", "Sales in €"], ["North", 7]]


@pytest.mark.parametrize(
    ("encoding", "table"),
    [
        ("utf-8", SIMPLIFIED_CHINESE),
        ("utf-8", ONE_EURO_SIGN),
        ("utf-8-sig", SIMPLIFIED_CHINESE),
        ("utf-16", SIMPLIFIED_CHINESE),
        ("utf-16-le", GERMAN),
        ("gb18030", SIMPLIFIED_CHINESE),
        ("big5", TRADITIONAL_CHINESE),
        ("cp1252", GERMAN),
        ("shift_jis", JAPANESE),
        ("euc_kr", KOREAN),
    ],
)
def test_a_short_table_is_read_in_its_encoding(encoding, table):
    header, *rows = table
    (sheet,) = read("a.csv", separated(table).encode(encoding)).sheets
    assert [column.name for column in sheet.columns] == header
    assert sheet.rows == rows


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_the_first_letter_that_is_not_ascii_may_come_late(encoding):
    text = f"{PAGE}\n" * 5000 + "\nKöln"
    assert read("a.txt", text.encode(encoding)).blocks[-1].text == "Köln"


def scanned_pdf():
    file = io.BytesIO()
    Image.open(io.BytesIO(picture(1))).save(file, "PDF")
    return file.getvalue()


@pytest.mark.parametrize(
    ("name", "make_file", "cause"),
    [
        ("scan.pdf", scanned_pdf, "to read scans, run pip install 'pptgraph[ocr]'"),
        ("locked.pdf", lambda: pdf(PAGE, trailer=PDF_ENCRYPTION), "password"),
        ("locked.xlsx", lambda: OLD_OFFICE_FILE + "EncryptedPackage".encode("utf-16-le"), "password"),
        ("renamed.docx", lambda: OLD_OFFICE_FILE, "old Office format"),
        ("old.doc", lambda: OLD_OFFICE_FILE, "save it as .docx"),
        ("cut.xlsx", lambda: workbook(SALES)[:2000], "damaged"),
        ("sheet.docx", lambda: workbook(SALES), "not a .docx"),
        ("text.pdf", lambda: b"hello", "damaged"),
        ("text.png", lambda: b"hello", "not a readable picture"),
        ("picture.txt", lambda: picture(1), "save it as UTF-8"),
        ("film.mp4", lambda: b"hello", "not supported"),
        ("nothing.csv", lambda: b"\n,,\n", "empty"),
        ("long.pdf", lambda: pdf(*[""] * 1001), "limit is 1,000"),
        pytest.param("long.csv", lambda: b"a,b\n" + b"1,2\n" * 500_001, "limit is 500,000", marks=pytest.mark.slow),
        ("large.txt", lambda: bytes(51 * limits.BYTES_PER_MEGABYTE), "limit is 50 MB"),
    ],
)
def test_a_file_that_cannot_be_used_is_named_with_the_cause_before_any_call(
    cli, standin, monkeypatch, name, make_file, cause
):
    monkeypatch.setattr(recognition, "is_installed", lambda: False)
    Path(name).write_bytes(make_file())
    result = cli("make", "tea", "--yes", "--from", name)
    assert result.code == 2
    assert result.err.count("\n") == 1
    assert name in result.err
    assert cause in result.err
    assert standin.calls == []


def test_an_archive_that_unpacks_to_too_much_is_refused(monkeypatch):
    monkeypatch.setattr(limits, "UNPACKED_MEGABYTES", 1)
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as package:
        package.writestr("a", bytes(3 * limits.BYTES_PER_MEGABYTE))
    with pytest.raises(InputError, match="3 MB unpacked"):
        read("a.pptx", file.getvalue())


def test_too_many_files_are_refused(cli, standin):
    arguments = ["--from", "a.txt"] * 21
    assert "limit is 20" in cli("make", "tea", *arguments).err


def test_an_error_about_a_file_is_translated_whole(monkeypatch):
    monkeypatch.setattr(limits, "PAGES", 1)
    with pytest.raises(InputError) as raised:
        read("a.pdf", pdf(PAGE, PAGE))
    assert str(raised.value) == "a.pdf: it has 2 pages; the limit is 1."
    assert raised.value.in_language("zh") == "a.pdf：共有 2 页，上限是 1。"


def test_warnings_are_stored_in_the_users_language():
    table = "Name,Sales\na,1\nb,2\nc,3\nd,tbd"
    assert read("a.csv", table).warnings == ["in column 'Sales', 'tbd' is not a number, and counts as empty"]
    assert read("a.csv", table, language="zh").warnings == ["“Sales”列的“tbd”不是数字，已按空值处理"]


def test_read_prints_rows_and_sums(cli):
    Path("a.csv").write_text(separated(SALES), encoding="utf-8")
    output = cli("read", "a.csv").out
    assert "South | 2026-02-03 | 980.25 | -120.125" in output
    assert "Sum of Sales: 17,610.75" in output
