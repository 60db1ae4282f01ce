"""The theme part of a .pptx: the colours and fonts that its slides refer to by name."""

from xml.sax.saxutils import quoteattr

from pptgraph.i18n.writing import writing_of
from pptgraph.rendering.pptx.drawing import NAMESPACES
from pptgraph.themes.model import Font, Theme

_ACCENTS_AND_LINKS = ("accent1", "accent2", "accent3", "accent4", "accent5", "accent6", "hlink", "folHlink")
# The schema prescribes this order.
_SCHEME_COLOURS = ("dk1", "lt1", "dk2", "lt2", *_ACCENTS_AND_LINKS)
# As the file format names them.
_EAST_ASIAN_SCRIPTS = {"Hant": "Hant", "Jpan": "Jpan", "Kore": "Hang"}
# The schema requires three styles of each sort: subtle, moderate and intense.
_STYLE_COUNT = 3
_LINE_WIDTHS_EMU = (6350, 12700, 19050)


def colour_map(theme: Theme) -> dict[str, str]:
    """Return the scheme colour for each name that slides use, such as "lt1" (light 1) for "bg1" (background 1).

    A dark theme maps its backgrounds to the dark colours, as PowerPoint's own dark themes do.
    """
    if theme.is_dark:
        backgrounds_and_texts = {"bg1": "dk1", "tx1": "lt1", "bg2": "dk2", "tx2": "lt2"}
    else:
        backgrounds_and_texts = {"bg1": "lt1", "tx1": "dk1", "bg2": "lt2", "tx2": "dk2"}
    return backgrounds_and_texts | {name: name for name in _ACCENTS_AND_LINKS}


def theme_xml(theme: Theme) -> str:
    """Return the whole XML document of a built-in theme."""
    return (
        '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n'
        f'<a:theme {NAMESPACES} name="{theme.name}">'
        "<a:themeElements>"
        f'<a:clrScheme name="{theme.name}">{_colours_xml(theme)}</a:clrScheme>'
        f'<a:fontScheme name="{theme.name}">'
        f"<a:majorFont>{_font_xml(theme.heading_font, theme.language)}</a:majorFont>"
        f"<a:minorFont>{_font_xml(theme.body_font, theme.language)}</a:minorFont>"
        "</a:fontScheme>"
        f'<a:fmtScheme name="{theme.name}">{_plain_styles_xml()}</a:fmtScheme>'
        "</a:themeElements>"
        "</a:theme>"
    )


def _colours_xml(theme: Theme) -> str:
    link_colour = theme.palette[theme.frames["content"].colours.accent.slot]
    palette = {**theme.palette, "hlink": link_colour, "folHlink": theme.palette["tx2"]}
    hex_values = {scheme_name: palette[slide_name] for slide_name, scheme_name in colour_map(theme).items()}
    return "".join(f'<a:{name}><a:srgbClr val="{hex_values[name]}"/></a:{name}>' for name in _SCHEME_COLOURS)


def _font_xml(font: Font, language: str) -> str:
    """PowerPoint looks a font up by the script of the text's language, so that script is listed too."""
    script = writing_of(language).script
    by_script = {_EAST_ASIAN_SCRIPTS.get(script, "Hans"): font.east_asian}
    if font.complex_script:
        by_script[script] = font.complex_script
    return (
        f"<a:latin typeface={quoteattr(font.latin)}/>"
        f"<a:ea typeface={quoteattr(font.east_asian)}/>"
        f"<a:cs typeface={quoteattr(font.complex_script)}/>"
    ) + "".join(f'<a:font script="{name}" typeface={quoteattr(typeface)}/>' for name, typeface in by_script.items())


def _plain_styles_xml() -> str:
    """Return the styles for shapes that the user adds: solid fills and lines, without effects."""
    # "phClr" stands for whichever colour the shape names.
    fill = '<a:solidFill><a:schemeClr val="phClr"/></a:solidFill>'
    lines = "".join(f'<a:ln w="{width}">{fill}</a:ln>' for width in _LINE_WIDTHS_EMU)
    no_effect = "<a:effectStyle><a:effectLst/></a:effectStyle>"
    return (
        f"<a:fillStyleLst>{fill * _STYLE_COUNT}</a:fillStyleLst>"
        f"<a:lnStyleLst>{lines}</a:lnStyleLst>"
        f"<a:effectStyleLst>{no_effect * _STYLE_COUNT}</a:effectStyleLst>"
        f"<a:bgFillStyleLst>{fill * _STYLE_COUNT}</a:bgFillStyleLst>"
    )
