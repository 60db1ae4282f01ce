"""The text of a chart: its type, its number formats and the labels of its values."""

from collections import Counter
from xml.sax.saxutils import escape, quoteattr

from pptgraph.layout.plot import Label, PlotSeries
from pptgraph.rendering.bidi import text_runs_right_to_left
from pptgraph.rendering.pptx.drawing import Drawing, fill_xml
from pptgraph.themes.colour import Colour

# LibreOffice would otherwise break a number that is wider than its mark.
_ONE_LINE = '<a:bodyPr wrap="none"/>'
_NO_FILL = "<c:spPr><a:noFill/><a:ln><a:noFill/></a:ln></c:spPr>"
# A label that has been moved still touches its point, so a line between them would only be a speck.
NO_LEADER_LINES = """
    <c:extLst>
      <c:ext uri="{CE6537A1-D6FC-4f65-9D91-7224C49458BB}"
             xmlns:c15="http://schemas.microsoft.com/office/drawing/2012/chart">
        <c15:showLeaderLines val="0"/>
      </c:ext>
    </c:extLst>"""


def number_format_xml(code: str) -> str:
    return f'<c:numFmt formatCode={quoteattr(code)} sourceLinked="0"/>'


def direction_xml(drawing: Drawing, words: str) -> str:
    return 'rtl="1"' if text_runs_right_to_left(words, drawing.theme) else ""


def text_style_xml(
    drawing: Drawing, size: float, colour: Colour, body: str = "<a:bodyPr/>", bold: bool = False, words: str = ""
) -> str:
    """`words` are those that the style is for, which decide its direction."""
    font = _font_xml("a:defRPr", drawing, size, colour, bold)
    properties = f"<a:pPr {direction_xml(drawing, words)}>{font}</a:pPr>"
    paragraph = f'<a:p>{properties}<a:endParaRPr lang="{drawing.language}"/></a:p>'
    return f"<c:txPr>{body}<a:lstStyle/>{paragraph}</c:txPr>"


def labels_xml(drawing: Drawing, series: PlotSeries, size: float, has_position: bool, is_spaced: bool) -> str:
    """Return the labels of a series. PowerPoint refuses a position on a mark that has no choice of one.

    If most values share a style of label, it is the series' own, so that a value which the user adds gets it too.
    """
    if not series.labels:
        return ""

    code = series.notation.code_between(" " if is_spaced else "")

    def settings_xml(label: Label) -> str:
        position = f'<c:dLblPos val="{label.position}"/>' if has_position else ""
        style = text_style_xml(drawing, size, label.colour, _ONE_LINE, label.bold)
        contents = _contents_xml(not label.names_category, label.names_category)
        return number_format_xml(code) + _NO_FILL + style + position + contents

    usual, count = Counter(series.labels.values()).most_common(1)[0]
    has_usual = not (usual.text or usual.drop) and count > len(series.known) / 2
    exceptions = []
    for index in series.known:
        label = series.labels.get(index)
        if label is None and has_usual:
            exceptions.append(f'<c:dLbl><c:idx val="{index}"/><c:delete val="1"/></c:dLbl>')
        elif label is not None and not (has_usual and label == usual):
            content = _drop_xml(label) + _own_text_xml(drawing, label, size) + settings_xml(label)
            exceptions.append(f'<c:dLbl><c:idx val="{index}"/>{content}</c:dLbl>')
    default = settings_xml(usual) if has_usual else _contents_xml(shows_value=False)
    ending = NO_LEADER_LINES if any(label.drop for label in series.labels.values()) else ""
    return f"<c:dLbls>{''.join(exceptions)}{default}{ending}</c:dLbls>"


def _drop_xml(label: Label) -> str:
    if not label.drop:
        return ""
    return f'<c:layout><c:manualLayout><c:x val="0"/><c:y val="{label.drop:.5f}"/></c:manualLayout></c:layout>'


def _own_text_xml(drawing: Drawing, label: Label, size: float) -> str:
    if not label.text:
        return ""
    run = f"<a:r>{_font_xml('a:rPr', drawing, size, label.colour, label.bold)}<a:t>{escape(label.text)}</a:t></a:r>"
    return f"<c:tx><c:rich>{_ONE_LINE}<a:lstStyle/><a:p>{run}</a:p></c:rich></c:tx>"


def _font_xml(tag: str, drawing: Drawing, size: float, colour: Colour, bold: bool) -> str:
    return f'<{tag} sz="{drawing.centipoints(size)}" b="{int(bold)}">{fill_xml(colour)}</{tag}>'


def _contents_xml(shows_value: bool, shows_category: bool = False) -> str:
    return f"""
        <c:showLegendKey val="0"/><c:showVal val="{int(shows_value)}"/><c:showCatName val="{int(shows_category)}"/>
        <c:showSerName val="0"/><c:showPercent val="0"/><c:showBubbleSize val="0"/>"""
