"""A theme as it is for a deck in some language: with fonts for its script, and mirrored if it runs from right to left.

Both functions take the theme as it was designed or read, never each other's result.
"""

import re
from dataclasses import replace

from pptgraph.i18n.writing import writing_of
from pptgraph.themes.mirroring import mirrored_frame
from pptgraph.themes.model import Font, Frame, Theme
from pptgraph.themes.typefaces import metrics_of

# Every Windows 10 and 11 has these. Its serif fonts for the last three scripts are all in optional packs.
_EAST_ASIAN_FONTS = {
    "Hans": "Microsoft YaHei",
    "Hant": "Microsoft JhengHei",
    "Jpan": "Yu Gothic",
    "Kore": "Malgun Gothic",
}
_SIMPLIFIED_SERIF_FONT = "SimSun"
# The names of fonts that are made for one script, and give the characters of another its forms or lack them.
_FONTS_OF_SCRIPT = {
    "Hans": re.compile(
        r"yahei|sim(?:sun|hei)|dengxian|kaiti|fangsong|^st[a-z]*(?:song|hei|kai)|\b(?:sc|cn)\b"
        r"|雅黑|等线|[宋黑楷]体|仿宋|华文"
    ),
    "Hant": re.compile(r"jhenghei|mingliu|dfkai|\b(?:tc|tw|hk)\b|正黑|明體|楷體"),
    "Jpan": re.compile(r"meiryo|^yu |^ms [a-z ]*(?:gothic|mincho)|hiragino|\bjp\b|ゴシック|明朝|メイリオ"),
    "Kore": re.compile(r"malgun|batang|gulim|dotum|nanum|\bkr\b|[가-힣]"),
}
# Tahoma has Thai on both Windows and macOS. Arial and Times New Roman have Arabic and Hebrew on both.
_COMPLEX_SCRIPT_FONTS = {
    "Thai": "Tahoma",
    **dict.fromkeys(("Laoo", "Khmr"), "Leelawadee UI"),
    **dict.fromkeys(("Deva", "Beng", "Guru", "Gujr", "Orya", "Taml", "Telu", "Knda", "Mlym", "Sinh"), "Nirmala UI"),
}
_MAX_SHARE_GIVEN_UP = 0.35


def theme_for_layout(theme: Theme, language: str) -> Theme:
    """The theme on which a page is laid out, from left to right, before it is mirrored if its language needs that.

    A user's template keeps its artwork. So here its frames are mirrored, and the page's mirroring brings them back.
    """
    theme = _with_fonts_for(theme, language)
    if not (theme.template and theme.is_right_to_left):
        return theme
    frames = {role: _starting_left(mirrored_frame(frame, theme.page.centre)) for role, frame in theme.frames.items()}
    return replace(theme, frames=frames)


def theme_for_drawing(theme: Theme, language: str) -> Theme:
    """The theme on which finished pages are drawn."""
    theme = _with_fonts_for(theme, language)
    if theme.template or not theme.is_right_to_left:
        return theme
    frames = {role: mirrored_frame(frame, theme.page.centre) for role, frame in theme.frames.items()}
    return replace(theme, frames=frames)


def _starting_left(frame: Frame) -> Frame:
    """Text that is not centred then ends up at the right, whichever direction the template was made for."""
    slots = {name: slot if slot.align == "ctr" else replace(slot, align="l") for name, slot in frame.slots.items()}
    headings = {name: slot for name, slot in slots.items() if name in ("title", "subtitle") and slot.align == "l"}
    # A designer lines these up at one side only, so one may have to give up some width at the other.
    start = max((slot.box.x for slot in headings.values()), default=0)
    for name, slot in headings.items():
        if start - slot.box.x <= _MAX_SHARE_GIVEN_UP * slot.box.w:
            slots[name] = replace(slot, box=slot.box.inset(left=start - slot.box.x))
    return replace(frame, slots=slots)


def _with_fonts_for(theme: Theme, language: str) -> Theme:
    if language == theme.language:
        return theme
    script = writing_of(language).script
    heading_font = font_for(theme.heading_font, script, is_in_template=bool(theme.template))
    body_font = font_for(theme.body_font, script, is_in_template=bool(theme.template))
    return replace(theme, language=language, heading_font=heading_font, body_font=body_font)


def font_for(font: Font, script: str, is_in_template: bool) -> Font:
    """The Latin typeface always stays. So does an East Asian one, unless it is known to be for another script."""
    is_serif = metrics_of(font.latin).is_serif
    if script in _EAST_ASIAN_FONTS and _is_for_another_script(font, script):
        east_asian = _SIMPLIFIED_SERIF_FONT if is_serif and script == "Hans" else _EAST_ASIAN_FONTS[script]
        # A template's theme is left as it is, so the text names the typeface outright.
        return font._replace(east_asian=east_asian, themed=font.themed and not is_in_template)
    if is_in_template:
        return font
    if script in ("Arab", "Hebr"):
        return font._replace(complex_script="Times New Roman" if is_serif else "Arial")
    return font._replace(complex_script=_COMPLEX_SCRIPT_FONTS.get(script, ""))


def _is_for_another_script(font: Font, script: str) -> bool:
    """Some programs name the Latin typeface in the place of an East Asian one too."""
    typeface = font.east_asian
    scripts = [name for name, pattern in _FONTS_OF_SCRIPT.items() if pattern.search(typeface.lower())]
    return script not in scripts and (bool(scripts) or typeface == font.latin)
