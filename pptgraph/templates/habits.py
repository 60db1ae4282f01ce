"""The style of text that a deck's author has set by hand on slide after slide, and that its layouts do not have.

A slide that is added to the deck should look like its neighbours, so such a habit is moved to the layouts.
"""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from lxml import etree
from pptx.oxml import parse_xml
from pptx.oxml.ns import nsdecls
from pptx.presentation import Presentation

from pptgraph.templates.layouts import read_layouts
from pptgraph.templates.markup import EMU_PER_POINT, Element, find_all, find_first, find_number, remove_all
from pptgraph.templates.package import page_size
from pptgraph.templates.placeholders import Placeholder

# A habit shows on at least this many slides, and on this share of them.
_FEWEST_SLIDES = 3
_LEAST_SHARE = 0.6
# A text box stands for a title if it is this short, and ends within this share of the page from its top.
_LONGEST_TITLE = 120
_TITLE_ZONE = 0.25

_TEXTS = "p:cSld/p:spTree/p:sp[.//a:r][not(.//p:ph[@type='dt' or @type='ftr' or @type='sldNum'])]"
_IS_TITLE = "*/p:nvPr/p:ph[@type='title' or @type='ctrTitle']"
_IS_DISPLAY_LAYOUT = "self::*[@type='title' or @type='secHead']"
_AFTER_FILL = "a:effectLst|a:effectDag|a:highlight|a:uLnTx|a:uLn|a:uFillTx|a:uFill"
_AFTER_LATIN = "a:ea|a:cs|a:sym|a:hlinkClick|a:hlinkMouseOver|a:rtl|a:extLst"


class _Habit(NamedTuple):
    """What most slides state. What they do not is empty."""

    typeface: str = ""
    bold: str = ""
    align: str = ""
    fill: str = ""
    """An `a:solidFill` as XML."""
    size: str = ""


def adopt_habits(presentation: Presentation) -> None:
    """Give the layouts for content the usual style of the slides' titles, and the usual typeface of their text."""
    _, height = page_size(presentation)
    titles, bodies = [], []
    for slide in presentation.slides:
        if find_all(slide.slide_layout.element, _IS_DISPLAY_LAYOUT):
            continue
        texts = find_all(slide.element, _TEXTS)
        title = _title_among(texts, height)
        titles.append(find_all(title, ".//a:r"))
        bodies.append([run for text in texts if text is not title for run in find_all(text, ".//a:r")])
    paths = ("a:rPr/a:latin/@typeface", "a:rPr/@b", "../a:pPr/@algn", "a:rPr/a:solidFill", "a:rPr/@sz")
    title_habit = _Habit(*(_usual(titles, path) for path in paths))
    body_habit = _Habit(typeface=_usual(bodies, paths[0]))
    for layout in read_layouts(presentation):
        if not find_all(layout.element, _IS_DISPLAY_LAYOUT):
            for placeholder, habit in ((layout.title, title_habit), (layout.body, body_habit)):
                if placeholder:
                    _restyle(placeholder, habit, layout.scheme.font("minor", placeholder.typeface("latin"), None).latin)


def _title_among(texts: Sequence[Element], page_height: int) -> Element | None:
    def could_be_title(text: Element) -> bool:
        bottom = find_number(text, "p:spPr/a:xfrm/a:off/@y") + find_number(text, "p:spPr/a:xfrm/a:ext/@cy")
        return (
            0 < bottom <= _TITLE_ZONE * page_height and len("".join(find_all(text, ".//a:t/text()"))) <= _LONGEST_TITLE
        )

    declared = [text for text in texts if find_all(text, _IS_TITLE)]
    return next(iter(declared or filter(could_be_title, texts)), None)


def _usual(runs_by_slide: Sequence[Sequence[Element]], path: str) -> str:
    """What most slides have at the path in most of their runs, or nothing if they do not agree."""
    votes = Counter(
        Counter(_stated(run, path) for run in runs).most_common(1)[0][0] for runs in runs_by_slide if len(runs) > 0
    )
    for value, count in votes.most_common(1):
        if count >= max(_FEWEST_SLIDES, _LEAST_SHARE * votes.total()):
            return value
    return ""


def _stated(run: Element, path: str) -> str:
    found = find_first(run, path, default="")
    return str(found) if isinstance(found, str) else etree.tostring(found, method="c14n", exclusive=True).decode()


def _restyle(placeholder: Placeholder, habit: _Habit, typeface_now: str) -> None:
    """A layout that is already so is left as it is."""
    if habit.align in ("l", "ctr", "r") and habit.align != placeholder.align:
        _first_level(placeholder.shape).set("algn", habit.align)
    if habit.bold and (habit.bold in ("1", "true")) != placeholder.is_bold:
        _run_style(placeholder.shape).set("b", habit.bold)
    if habit.size.isdecimal() and int(habit.size) / 100 * EMU_PER_POINT * placeholder.scale > placeholder.font_size + 1:
        # Titles are made smaller to fit a long one, which is no style. We do that ourselves.
        _run_style(placeholder.shape).set("sz", habit.size)
    if habit.typeface and not habit.typeface.startswith("+") and habit.typeface != typeface_now:
        latin = parse_xml(f"<a:latin {nsdecls('a')}/>")
        latin.set("typeface", habit.typeface)
        _put(_run_style(placeholder.shape), latin, replacing="a:latin", before=_AFTER_LATIN)
    if habit.fill:
        fill = parse_xml(habit.fill)
        colour_now = placeholder.text_colour
        if colour_now is None or find_all(fill, ".//@val") != find_all(colour_now, "descendant-or-self::*/@val"):
            fills = "a:noFill|a:solidFill|a:gradFill|a:blipFill|a:pattFill"
            _put(_run_style(placeholder.shape), fill, replacing=fills, before=f"{_AFTER_FILL}|a:latin|{_AFTER_LATIN}")


def _first_level(shape: Element) -> Element:
    body = shape.get_or_add_txBody()
    styles = _child(body, "a:lstStyle", before="a:p")
    return _child(styles, "a:lvl1pPr", before="*[not(self::a:defPPr)]")


def _run_style(shape: Element) -> Element:
    return _child(_first_level(shape), "a:defRPr", before="a:extLst")


def _child(parent: Element, tag: str, before: str) -> Element:
    if find_first(parent, tag) is None:
        _put(parent, parse_xml(f"<{tag} {nsdecls('a')}/>"), replacing=tag, before=before)
    return find_first(parent, tag)


def _put(parent: Element, child: Element, replacing: str, before: str) -> None:
    """The schema fixes the order of an element's children."""
    remove_all(parent, replacing)
    follower = find_first(parent, before)
    parent.insert(len(parent) if follower is None else parent.index(follower), child)
