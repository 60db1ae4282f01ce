"""The text of a shape or a table cell: its margins, its paragraphs, and their runs of equally styled characters."""

from xml.sax.saxutils import escape, quoteattr

from pptx.opc.constants import RELATIONSHIP_TYPE

from pptgraph.detection import language_of
from pptgraph.i18n.writing import HAN_SCRIPTS, writing_of
from pptgraph.layout.placed import BULLET_INDENT, SLIDE_LINK_PREFIX, Insets, Paragraph, Run
from pptgraph.layout.runs import FORMULA_FONT, MONOSPACE_FONT, styled_runs
from pptgraph.rendering.bidi import runs_right_to_left, split_at_latin, with_signs_in_front
from pptgraph.rendering.conventions import SCRIPT_RISE, bullet_character, highlight_behind
from pptgraph.rendering.pptx.drawing import Drawing, colour_xml, fill_xml, percentage
from pptgraph.rendering.pptx.office_math import inline_formula_xml
from pptgraph.text import has_cjk, has_right_to_left
from pptgraph.themes.colour import Colour
from pptgraph.themes.model import Anchor

# After Chinese, these would be drawn in its font, and larger than after a digit.
_ARROWS = ("▲", "▼")
# Chinese and Japanese keep their rules on which marks may start a line, and Korean words stay whole.
_EAST_ASIAN_BREAKS = 'eaLnBrk="1" latinLnBrk="0"'
_LATIN_TAG = "en-US"
# PowerPoint's "filled round bullet". The size of the character "●" differs greatly from font to font.
_LARGE_BULLET = '<a:buFont typeface="Wingdings" pitchFamily="2" charset="2"/><a:buChar char="l"/>'
# Without this extension a hyperlink takes the theme's link colour, whatever its run says.
_KEEP_LINK_COLOUR = """
    <a:extLst>
      <a:ext uri="{A12FA001-AC4F-418D-AE19-62706E023703}">
        <ahyp:hlinkClr val="tx" xmlns:ahyp="http://schemas.microsoft.com/office/drawing/2018/hyperlinkcolor"/>
      </a:ext>
    </a:extLst>"""


def body_properties_xml(drawing: Drawing, insets: Insets, anchor: Anchor) -> str:
    """Return the margins and the vertical anchor of a shape's text.

    Autofit is off: with it LibreOffice spaces Chinese lines at 1.45 instead of 1.2, and then shrinks the type.
    """
    left, top, right, bottom = map(drawing.emu, insets)
    return f"""
        <a:bodyPr vert="horz" wrap="square" lIns="{left}" tIns="{top}" rIns="{right}" bIns="{bottom}"
                  numCol="1" anchor="{anchor}" anchorCtr="0">
          <a:noAutofit/>
        </a:bodyPr>"""


def paragraph_xml(drawing: Drawing, paragraph: Paragraph, inherited_colour: Colour | None = None) -> str:
    """Return a paragraph with all of its formatting.

    `inherited_colour` is the colour that the layout gives this text. Runs of that colour do not repeat it, so they
    follow the layout if the user changes it.
    """
    is_right_to_left = runs_right_to_left(paragraph, drawing.theme)
    properties = _paragraph_properties_xml(drawing, paragraph, is_right_to_left)
    runs = _runs_xml(drawing, styled_runs(paragraph.runs), inherited_colour, is_right_to_left)
    if not runs:
        # An empty paragraph takes its height from the style of its end mark.
        runs = _run_properties_xml(drawing, paragraph.runs[0], drawing.language, tag="a:endParaRPr")
    return f"<a:p>{properties}{runs}</a:p>"


def bullet_character_xml(level: int) -> str:
    """Return the font and the character of the bullet for a list level. The outermost level is 1."""
    return f'<a:buFont typeface="Arial"/><a:buChar char="{bullet_character(level)}"/>'


def theme_typefaces(*, is_heading: bool) -> tuple[str, str]:
    """Return the references to the theme's Latin and East Asian fonts: "major" for headings, "minor" for the rest."""
    if is_heading:
        return "+mj-lt", "+mj-ea"
    return "+mn-lt", "+mn-ea"


def _paragraph_properties_xml(drawing: Drawing, paragraph: Paragraph, is_right_to_left: bool) -> str:
    """`algn` names a side of the page, but `marL` is the margin at which the lines start."""
    if paragraph.level and paragraph.has_bullet:
        bullet = _bullet_xml(paragraph)
        first_line_indent = -drawing.emu(BULLET_INDENT)
    else:
        bullet = "<a:buNone/>"
        first_line_indent = 0
    list_level = max(0, paragraph.level - 1)
    left_margin = drawing.emu(BULLET_INDENT * paragraph.level)
    breaks = _EAST_ASIAN_BREAKS if has_cjk(paragraph.text) else ""
    return f"""
        <a:pPr marL="{left_margin}" indent="{first_line_indent}" lvl="{list_level}" algn="{paragraph.align}"
               rtl="{is_right_to_left:d}" {breaks}>
          <a:lnSpc>{_line_spacing_xml(drawing, paragraph)}</a:lnSpc>
          <a:spcBef><a:spcPts val="{drawing.centipoints(paragraph.before)}"/></a:spcBef>
          <a:spcAft><a:spcPts val="0"/></a:spcAft>
          {bullet}
        </a:pPr>"""


def _line_spacing_xml(drawing: Drawing, paragraph: Paragraph) -> str:
    if paragraph.has_exact_height:
        return f'<a:spcPts val="{drawing.centipoints(paragraph.line_height)}"/>'
    return f'<a:spcPct val="{percentage(paragraph.drawn_spacing)}"/>'


def _bullet_xml(paragraph: Paragraph) -> str:
    colour = paragraph.bullet_colour or paragraph.runs[0].colour
    character = _LARGE_BULLET if paragraph.has_large_bullet else bullet_character_xml(paragraph.level)
    return f'<a:buClr>{colour_xml(colour)}</a:buClr><a:buSzPct val="100000"/>{character}'


def _runs_xml(drawing: Drawing, runs: list[Run], inherited_colour: Colour | None, is_right_to_left: bool) -> str:
    """Return the runs, with those of each inline formula as the fallback for its Office Math."""
    groups: list[list[Run]] = []
    for run in runs:
        if groups and run.formula and not run.starts_formula:
            groups[-1].append(run)
        else:
            groups.append([run])
    xml = ""
    for group in groups:
        group_xml = "".join(_run_xml(drawing, run, inherited_colour, is_right_to_left) for run in group if run.text)
        xml += inline_formula_xml(drawing, group[0], group_xml) if group[0].starts_formula else group_xml
    return xml


def _run_xml(drawing: Drawing, run: Run, inherited_colour: Colour | None, is_right_to_left: bool) -> str:
    """PowerPoint takes the direction of spaces and marks from their language, so Latin words get a run of their own."""
    if not is_right_to_left:
        stretches = [(run.text, drawing.theme.is_right_to_left)]
    elif run.monospace or run.formula:
        stretches = [(run.text, True)]
    else:
        stretches = split_at_latin(with_signs_in_front(run.text))
    xml = ""
    for text, is_latin in stretches:
        language = _tag_for(text, _LATIN_TAG if is_latin else drawing.language)
        xml += f"<a:r>{_run_properties_xml(drawing, run, language, inherited_colour)}<a:t>{escape(text)}</a:t></a:r>"
    return xml


def _run_properties_xml(
    drawing: Drawing, run: Run, language: str, inherited_colour: Colour | None = None, tag: str = "a:rPr"
) -> str:
    size = drawing.centipoints(run.size)
    capitals = "all" if run.capitals else "none"
    fill = "" if run.colour == inherited_colour else fill_xml(run.colour)
    if run.is_blank:
        fill += f"<a:highlight>{colour_xml(highlight_behind(run.colour, drawing.theme))}</a:highlight>"
    link = _link_xml(drawing, run.link) if run.link else ""
    baseline = percentage(SCRIPT_RISE[run.script])
    styles = f'b="{run.bold:d}" i="{run.italic:d}" cap="{capitals}" spc="0" baseline="{baseline}"'
    return f"""
        <{tag} lang="{language}" sz="{size}" {styles}>
          {fill}{typefaces_xml(drawing, run)}{link}
        </{tag}>"""


def _tag_for(text: str, usual_tag: str) -> str:
    """Return the usual tag, except for East Asian or right-to-left letters where its language does not use them."""
    writing = writing_of(usual_tag)
    if has_cjk(text) and writing.script not in HAN_SCRIPTS:
        found = writing_of(language_of("".join(filter(has_cjk, text))))
        return found.office_tag if found.script in HAN_SCRIPTS else "zh-CN"
    if has_right_to_left(text) and not writing.is_right_to_left:
        return writing_of(language_of("".join(filter(has_right_to_left, text)))).office_tag
    return usual_tag


def typefaces_xml(drawing: Drawing, run: Run) -> str:
    font = drawing.theme.heading_font if run.heading_font else drawing.theme.body_font
    latin, east_asian = theme_typefaces(is_heading=run.heading_font)
    if not font.themed:
        latin = font.latin
        if font.east_asian:
            east_asian = font.east_asian
    if run.monospace:
        latin = MONOSPACE_FONT
    elif run.formula:
        latin = FORMULA_FONT
        if not has_cjk(run.text):  # After Chinese, a sign such as √ would be drawn in its font.
            east_asian = latin
    elif run.text.strip() in _ARROWS:
        east_asian = latin
    complex_script = "+mj-cs" if run.heading_font else "+mn-cs"
    typefaces = f"<a:latin typeface={quoteattr(latin)}/><a:ea typeface={quoteattr(east_asian)}/>"
    return f'{typefaces}<a:cs typeface="{complex_script}"/>' if font.complex_script else typefaces


def _link_xml(drawing: Drawing, address: str) -> str:
    if address.startswith(SLIDE_LINK_PREFIX):
        slide_part = drawing.slide_parts[int(address.removeprefix(SLIDE_LINK_PREFIX)) - 1]
        relationship_id = drawing.part.relate_to(slide_part, RELATIONSHIP_TYPE.SLIDE)
        action = 'action="ppaction://hlinksldjump"'
        return f'<a:hlinkClick r:id="{relationship_id}" {action}>{_KEEP_LINK_COLOUR}</a:hlinkClick>'
    relationship_id = drawing.part.relate_to(address, RELATIONSHIP_TYPE.HYPERLINK, is_external=True)
    return f'<a:hlinkClick r:id="{relationship_id}">{_KEEP_LINK_COLOUR}</a:hlinkClick>'
