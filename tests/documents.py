"""Small documents, built for the tests."""

import io

import openpyxl

from pptgraph.evidence.readers import read_document
from pptgraph.files import File

SALES = [
    ["Region", "Date", "Sales", "Profit"],
    ["North", "2026-01-15", 1200.5, 300.25],
    ["South", "2026-02-03", 980.25, -120.125],
    ["North", "2026-04-20", 15000.0, 2500.0],
    ["Köln", "2026-05-11", 430.0, 43.5],
]


def read(name, data):
    return read_document(File(name, data.encode() if isinstance(data, str) else data))


def saved(document):
    document.save(file := io.BytesIO())
    return file.getvalue()


def workbook(rows, merged=(), **styles):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    for name, cells in styles.items():
        for place, style in cells.items():
            setattr(book.active[place], name, style)
    for span in merged:
        book.active.merge_cells(span)
    return saved(book)


def separated(rows, by=","):
    return "".join(by.join("" if cell is None else str(cell) for cell in row) + "\n" for row in rows)


def pdf(*pages, trailer=""):
    """One line of text for each line of a page."""
    objects = ["<</Type/Catalog/Pages 2 0 R>>", "", "<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>"]
    for page in pages:
        lines = " ".join(f"({line}) Tj T*" for line in page.splitlines())
        stream = f"BT /F 9 Tf 12 TL 20 800 Td {lines} ET"
        objects.append(f"<</Length {len(stream)}>>stream\n{stream}\nendstream")
        objects.append(f"<</Type/Page/Parent 2 0 R/Contents {len(objects)} 0 R/Resources<</Font<</F 3 0 R>>>>>>")
    kids = " ".join(f"{5 + 2 * n} 0 R" for n in range(len(pages)))
    objects[1] = f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}/MediaBox[0 0 595 842]>>"
    body = "".join(f"{n} 0 obj\n{own}\nendobj\n" for n, own in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer<</Root 1 0 R{trailer}>>\n%%EOF".encode()
