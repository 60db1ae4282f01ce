"""A colleague's deck, and a thread that has imported it."""

import io
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from pptx import Presentation
from pptx.chart.data import CategoryChartData
from pptx.enum.chart import XL_CHART_TYPE
from pptx.util import Inches

from pptgraph.commands import Import
from pptgraph.runtime.conversation import message_for
from tests.decks import opened, parts
from tests.documents import saved

TITLES = ["Harbour ferries", "Where we stand", "Riders by route", "Fares", "The new pier"]
POINTS = ["Riders rose 12% in 2024", "Two boats are due for a refit", "The pier lease costs $48,000 a year"]
FARES = [["Ticket", "Price"], ["Single", "3.20"], ["Day\nAll routes", "8.50"], ["Child", "1.60"]]


def png(colour):
    file = io.BytesIO()
    Image.new("RGB", (640, 480), colour).save(file, "PNG")
    return file.getvalue()


def colleagues_deck():
    presentation = Presentation()
    layouts = [0, 1, 5, 5, 5]
    cover, points, chart, table, picture = [
        presentation.slides.add_slide(presentation.slide_layouts[n]) for n in layouts
    ]
    for slide, title in zip(presentation.slides, TITLES, strict=True):
        slide.shapes.title.text = title
    cover.placeholders[1].text = "Board meeting"
    points.placeholders[1].text = "\n".join(POINTS)
    area = (Inches(1), Inches(2), Inches(8), Inches(4))
    data = CategoryChartData()
    data.categories = ["North", "South", "Island"]
    data.add_series("Riders", [410, 655, 120])
    chart.shapes.add_chart(XL_CHART_TYPE.COLUMN_CLUSTERED, *area, data)
    cells = table.shapes.add_table(len(FARES), 2, *area).table
    for row, texts in enumerate(FARES):
        for column, text in enumerate(texts):
            cells.cell(row, column).text = text
    picture.shapes.add_picture(io.BytesIO(png("teal")), Inches(2), Inches(2), Inches(6))
    return saved(presentation)


def send_import(talk, data, name="ferries.pptx"):
    Path(name).write_bytes(data)
    return talk.send({"messages": [message_for(Import(), "Import")], "options": {"files": [name]}})


def imported(talk):
    with TemporaryDirectory() as folder:
        send_import(talk, colleagues_deck(), f"{folder}/ferries.pptx")


def slide_xml(data):
    """Each slide's XML, in the deck's order."""
    package = parts(data)
    with_names = opened(data).part
    names = [with_names.related_part(entry.rId).partname for entry in with_names._element.sldIdLst]
    return [package[name.lstrip("/")] for name in names]
