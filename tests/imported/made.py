"""A presentation such as a user might have, built in code."""

import io
from functools import cache

from PIL import Image
from pptx import Presentation
from pptx.chart.data import CategoryChartData
from pptx.dml.color import RGBColor
from pptx.enum.chart import XL_CHART_TYPE
from pptx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from pptx.opc.package import Part
from pptx.opc.packuri import PackURI
from pptx.oxml import parse_xml
from pptx.util import Inches, Pt

from pptgraph.imported.elements import NAMESPACES

# The index of each slide of `made_deck`.
COVER, TEXT, TABLE, CHART, PICTURE, SMARTART, EQUATION = range(7)
LINK = "https://example.com/report"
XMLNS = " ".join(f'xmlns:{prefix}="{address}"' for prefix, address in NAMESPACES.items())
_BULLETS, _TITLE_ONLY, _BLANK = 1, 5, 6


@cache
def made_deck() -> bytes:
    """Seven slides. The text has mixed formatting, a link, notes and an animation by paragraph."""
    presentation = Presentation()
    cover = added_slide(presentation, "Tea in 2026", layout=0)
    cover.placeholders[1].text = "A review for the board"
    _add_text(added_slide(presentation, "Sales rose", _BULLETS))
    _add_table(added_slide(presentation, "Sales by region"))
    add_chart(added_slide(presentation, "Sales by quarter"))
    _add_picture_and_group(presentation.slides.add_slide(presentation.slide_layouts[_BLANK]))
    _add_smartart(added_slide(presentation, "How we work"))
    _add_equation(added_slide(presentation, "The area"))
    return saved(presentation)


def saved(presentation) -> bytes:
    file = io.BytesIO()
    presentation.save(file)
    return file.getvalue()


def added_slide(presentation, title, layout=_TITLE_ONLY):
    slide = presentation.slides.add_slide(presentation.slide_layouts[layout])
    slide.shapes.title.text = title
    return slide


def png(size=(300, 200), colour="seagreen") -> bytes:
    file = io.BytesIO()
    Image.new("RGB", size, colour).save(file, "PNG")
    return file.getvalue()


def add_chart(slide, form=XL_CHART_TYPE.COLUMN_CLUSTERED, data=None):
    if data is None:
        data = CategoryChartData(number_format="0.0")
        data.categories = ["Q1", "Q2", "Q3"]
        data.add_series("Green", [10, 12.5, 14])
        data.add_series("Black", [8, 7, None])
    chart = slide.shapes.add_chart(form, Inches(1), Inches(1.7), Inches(8), Inches(5), data).chart
    chart.chart_title.text_frame.text = "Tonnes sold"
    return chart


def _add_text(slide):
    body = slide.placeholders[1]
    opening = body.text_frame.paragraphs[0]
    runs = [opening.add_run() for _ in range(5)]
    for run, text in zip(runs, ["Green tea ", "grew", " by ", "12%", " in the year"], strict=True):
        run.text = text
    runs[1].font.bold = True
    runs[3].font.color.rgb = RGBColor(0xC0, 0, 0)
    detail = body.text_frame.add_paragraph()
    detail.text = "Mostly in the North\vand the East"
    detail.level = 1
    closing = body.text_frame.add_paragraph()
    closing.add_run().text = "Read more in "
    link = closing.add_run()
    link.text = "the report"
    link.hyperlink.address = LINK
    slide.notes_slide.notes_text_frame.text = "Start with the growth."
    slide.element.append(parse_xml(_timing(body.shape_id, paragraph_count=3)))


def _timing(shape_id, paragraph_count):
    clicks = "".join(
        f"""<p:par><p:cTn id="{10 * index + 10}" fill="hold"><p:childTnLst>
          <p:par><p:cTn id="{10 * index + 11}" presetID="1" presetClass="entr" grpId="0" nodeType="clickEffect">
            <p:childTnLst><p:set>
              <p:cBhvr><p:cTn id="{10 * index + 12}" dur="1" fill="hold"/>
                <p:tgtEl><p:spTgt spid="{shape_id}">
                  <p:txEl><p:pRg st="{index}" end="{index}"/></p:txEl>
                </p:spTgt></p:tgtEl>
                <p:attrNameLst><p:attrName>style.visibility</p:attrName></p:attrNameLst>
              </p:cBhvr><p:to><p:strVal val="visible"/></p:to>
            </p:set></p:childTnLst>
          </p:cTn></p:par>
        </p:childTnLst></p:cTn></p:par>"""
        for index in range(paragraph_count)
    )
    return f"""<p:timing {XMLNS}><p:tnLst><p:par><p:cTn id="1" dur="indefinite" nodeType="tmRoot"><p:childTnLst>
        <p:seq><p:cTn id="2" dur="indefinite" nodeType="mainSeq"><p:childTnLst>{clicks}</p:childTnLst></p:cTn></p:seq>
      </p:childTnLst></p:cTn></p:par></p:tnLst>
      <p:bldLst><p:bldP spid="{shape_id}" grpId="0" build="p"/></p:bldLst></p:timing>"""


def _add_table(slide):
    rows = [["Region", "Town", "Sales"], ["North", "Leeds", "120"], ["", "York", "80"], ["South", "Bath", "95"]]
    table = slide.shapes.add_table(4, 3, Inches(1), Inches(1.7), Inches(8), Inches(2.4)).table
    for row, texts in enumerate(rows):
        for column, text in enumerate(texts):
            table.cell(row, column).text = text
    table.cell(1, 0).merge(table.cell(2, 0))
    slide.shapes.add_textbox(Inches(1), Inches(5), Inches(8), Inches(0.4)).text_frame.text = "Source: our accounts"


def _add_picture_and_group(slide):
    heading = slide.shapes.add_textbox(Inches(1), Inches(0.4), Inches(8), Inches(0.8)).text_frame
    heading.text = "Our garden"
    heading.paragraphs[0].runs[0].font.size = Pt(36)
    picture = slide.shapes.add_picture(io.BytesIO(png()), Inches(1), Inches(2), Inches(4.5), Inches(3))
    picture.element.nvPicPr.cNvPr.set("descr", "Rows of tea bushes")
    group = slide.shapes.add_group_shape()
    for top, text in ((4, "Dry"), (2, "Pick")):
        group.shapes.add_shape(1, Inches(6.5), Inches(top), Inches(2), Inches(1)).text_frame.text = text


def _add_smartart(slide):
    def add_part(name, content_type, relationship_type, xml):
        part = Part(PackURI(f"/ppt/diagrams/{name}1.xml"), content_type, slide.part.package, xml.encode())
        return slide.part.relate_to(part, relationship_type)

    def text(words):
        return f'<a:bodyPr/><a:p><a:r><a:rPr lang="en-US" sz="2400"/><a:t>{words}</a:t></a:r></a:p>'

    steps = {1: "Plan", 2: "Deliver"}
    shapes = "".join(
        f"""<dsp:sp modelId="1{index}"><dsp:nvSpPr><dsp:cNvPr id="0" name=""/><dsp:cNvSpPr/></dsp:nvSpPr>
          <dsp:spPr><a:xfrm><a:off x="{Inches(4 * index - 4)}" y="0"/>
            <a:ext cx="{Inches(3)}" cy="{Inches(1)}"/></a:xfrm>
            <a:prstGeom prst="rect"/><a:solidFill><a:schemeClr val="accent3"/></a:solidFill></dsp:spPr>
          <dsp:txBody>{text(words)}</dsp:txBody></dsp:sp>"""
        for index, words in steps.items()
    )
    drawing_id = add_part(
        "drawing",
        "application/vnd.ms-office.drawingml.diagramDrawing+xml",
        "http://schemas.microsoft.com/office/2007/relationships/diagramDrawing",
        f"""<dsp:drawing {XMLNS}><dsp:spTree><dsp:nvGrpSpPr><dsp:cNvPr id="0" name=""/><dsp:cNvGrpSpPr/></dsp:nvGrpSpPr>
          <dsp:grpSpPr/>{shapes}</dsp:spTree></dsp:drawing>""",
    )
    points = "".join(
        f'<dgm:pt modelId="{index}"><dgm:t>{text(words)}</dgm:t></dgm:pt><dgm:pt modelId="1{index}" type="pres"/>'
        for index, words in steps.items()
    )
    links = "".join(
        f'<dgm:cxn modelId="2{index}" type="presOf" srcId="{index}" destId="1{index}" srcOrd="0" destOrd="0"/>'
        for index in steps
    )
    data = f"""<dgm:dataModel {XMLNS}><dgm:ptLst>{points}</dgm:ptLst><dgm:cxnLst>{links}</dgm:cxnLst>
      <dgm:extLst><a:ext uri="{NAMESPACES["dsp"]}"><dsp:dataModelExt relId="{drawing_id}"/></a:ext></dgm:extLst>
      </dgm:dataModel>"""
    layout = f"<dgm:layoutDef {XMLNS}><dgm:layoutNode/></dgm:layoutDef>"
    style = f'<dgm:styleDef {XMLNS}><dgm:styleLbl name="node0"/></dgm:styleDef>'
    colours = f"<dgm:colorsDef {XMLNS}/>"
    ids = {
        "dm": add_part("data", CONTENT_TYPE.DML_DIAGRAM_DATA, RELATIONSHIP_TYPE.DIAGRAM_DATA, data),
        "lo": add_part("layout", CONTENT_TYPE.DML_DIAGRAM_LAYOUT, RELATIONSHIP_TYPE.DIAGRAM_LAYOUT, layout),
        "qs": add_part("quickStyle", CONTENT_TYPE.DML_DIAGRAM_STYLE, RELATIONSHIP_TYPE.DIAGRAM_QUICK_STYLE, style),
        "cs": add_part("colors", CONTENT_TYPE.DML_DIAGRAM_COLORS, RELATIONSHIP_TYPE.DIAGRAM_COLORS, colours),
    }
    references = " ".join(f'r:{name}="{part_id}"' for name, part_id in ids.items())
    frame = f"""<p:graphicFrame {XMLNS}>
      <p:nvGraphicFramePr><p:cNvPr id="9" name="Steps"/><p:cNvGraphicFramePr/><p:nvPr/></p:nvGraphicFramePr>
      <p:xfrm><a:off x="{Inches(1)}" y="{Inches(3)}"/><a:ext cx="{Inches(8)}" cy="{Inches(1)}"/></p:xfrm>
      <a:graphic><a:graphicData uri="{NAMESPACES["dgm"]}"><dgm:relIds {references}/></a:graphicData></a:graphic>
      </p:graphicFrame>"""
    slide.shapes.element.append(parse_xml(frame))


def _add_equation(slide):
    def shape(formula):
        return f"""<p:sp><p:nvSpPr><p:cNvPr id="9" name="Area"/><p:cNvSpPr txBox="1"/><p:nvPr/></p:nvSpPr>
          <p:spPr><a:xfrm><a:off x="{Inches(1)}" y="{Inches(2)}"/><a:ext cx="{Inches(8)}" cy="{Inches(2)}"/></a:xfrm>
          </p:spPr><p:txBody><a:bodyPr/><a:p>
          <a:r><a:t>The area is </a:t></a:r>{formula}<a:r><a:t>, see page </a:t></a:r>
          <a:fld id="{{B6F15528-21DE-4FAA-801E-634DDDAF4B2B}}" type="slidenum"><a:t>7</a:t></a:fld>
          </a:p></p:txBody></p:sp>"""

    square = "<m:sSup><m:e><m:r><m:t>r</m:t></m:r></m:e><m:sup><m:r><m:t>2</m:t></m:r></m:sup></m:sSup>"
    alternatives = f"""<mc:AlternateContent {XMLNS}>
      <mc:Choice Requires="a14">{shape(f"<a14:m><m:oMath>{square}</m:oMath></a14:m>")}</mc:Choice>
      <mc:Fallback>{shape("<a:r><a:t>r²</a:t></a:r>")}</mc:Fallback></mc:AlternateContent>"""
    slide.shapes.element.append(parse_xml(alternatives))
