"""Adding and removing a chart's series, and keeping what is set for its points and axes true of new data."""

from copy import deepcopy
from itertools import zip_longest

from pptgraph.deck.imported import ImportedSeries, Origin
from pptgraph.imported.chart_reading import SERIES, form_of
from pptgraph.imported.elements import every, first, made, number, remove
from pptgraph.templates.markup import Element

_ACCENTS = 6


def arrange_series(root: Element, origins: list[Origin]) -> list[Element]:
    """The element of each series. A new one is drawn as the one before it is, in a colour of its own."""
    old = every(root, SERIES)
    arranged: list[Element] = []
    for origin in origins:
        arranged.append(_added(root, arranged[-1] if arranged else old[0]) if origin is None else old[origin])
    for element in old:
        if element not in arranged:
            element.getparent().remove(element)
    for order, element in enumerate(arranged):
        first(element, "c:order").set("val", str(order))
        last = first(element, "../c:ser[last()]")
        if last is not element:
            last.addnext(element)
    remove(root, "c:chart/c:plotArea/*[contains(local-name(), 'Chart')][not(c:ser)]")
    remove(root, "c:chart/c:plotArea/*[c:crossAx][not(c:axId/@val = ../*[c:ser]/c:axId/@val)]")
    _renumber(every(root, "c:chart/c:legend/c:legendEntry"), origins)
    return arranged


def move_points(series: Element, origins: list[Origin]) -> None:
    """A point's own colour and label follow its category."""
    _renumber(every(series, "c:dPt"), origins)
    _renumber(every(series, "c:dLbls/c:dLbl"), origins)


def free_axes(root: Element, elements: list[Element], series: list[ImportedSeries], old: list[ImportedSeries]) -> None:
    """A fixed end of an axis that would cut off new values becomes automatic."""
    for plot in {element.getparent() for element in elements}:
        drawn = [entry for element, entry in zip(elements, series, strict=True) if element.getparent() is plot]
        before = [old[entry.origin] for entry in drawn if entry.origin is not None and entry.origin < len(old)]
        axes = [
            axis
            for axis_id in every(plot, "c:axId/@val")
            for axis in every(plot, "../c:valAx")
            if first(axis, "c:axId/@val") == axis_id
        ]
        if form_of(plot).startswith("percent") or not axes:
            continue
        is_stacked = form_of(plot).startswith("stacked")
        _free(axes[-1], *(_reach([entry.values for entry in group], is_stacked) for group in (drawn, before)))
        if len(axes) > 1:
            _free(axes[0], *(_reach([entry.x_values for entry in group], False) for group in (drawn, before)))


def _reach(columns: list[list[float | None]], is_stacked: bool) -> list[float]:
    rows = [[value for value in row if value is not None] for row in zip_longest(*columns)]
    if is_stacked:
        return [sum(pick(value, 0) for value in row) for row in rows for pick in (min, max)]
    return [value for row in rows for value in row]


def _free(axis: Element, values: list[float], old_values: list[float]) -> None:
    for name, sign in (("max", 1), ("min", -1)):
        if end := first(axis, f"c:scaling/c:{name}/@val"):
            limit = max(sign * value for value in [number(end), *old_values])
            if any(sign * value > limit for value in values):
                remove(axis, f"c:scaling/c:{name} | c:majorUnit | c:minorUnit")


def _added(root: Element, model: Element) -> Element:
    series = deepcopy(model)
    remove(series, "c:dPt | c:dLbls/c:dLbl | c:trendline | c:errBars | c:extLst")
    index = int(max(map(number, every(root, f"{SERIES}/c:idx/@val")))) + 1
    first(series, "c:idx").set("val", str(index))
    used = every(root, f"{SERIES}/c:spPr//a:schemeClr/@val")
    accents = [f"accent{(index + step) % _ACCENTS + 1}" for step in range(_ACCENTS)]
    accent = min(accents, key=used.count)
    outline = "c:spPr/a:ln" if not every(series, "c:spPr/a:solidFill | c:spPr/a:gradFill") else "c:marker/c:spPr/a:ln"
    for fill in every(series, f"(c:spPr | c:marker/c:spPr | {outline})/*[self::a:solidFill or self::a:gradFill]"):
        fill.getparent().replace(fill, made("a:solidFill", made("a:schemeClr", val=accent)))
    model.addnext(series)
    return series


def _renumber(elements: list[Element], origins: list[Origin]) -> None:
    for element in elements:
        index = first(element, "c:idx")
        old = int(number(first(index, "@val"), -1))
        if old in origins:
            index.set("val", str(origins.index(old)))
        else:
            element.getparent().remove(element)
