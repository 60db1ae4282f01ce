"""Keeping a slide's animations valid when paragraphs or shapes that they point at move or go."""

from pptgraph.imported.elements import every, first, number, remove
from pptgraph.templates.markup import Element


def move_paragraphs(slide: Element, shape_id: str, places: dict[int, range]) -> None:
    """A new paragraph appears with the one before it, and the effect of one that is gone goes too."""
    for target in _targets(slide, shape_id):
        for span in every(target, "p:txEl/p:pRg"):
            start, end = (int(number(span.get(name))) for name in ("st", "end"))
            left = [index for old, place in places.items() if start <= old <= end for index in place]
            if left:
                span.attrib.update({"st": str(min(left)), "end": str(max(left))})
            else:
                _remove_effect(target)
    _prune(slide)


def forget_shape(slide: Element, shape_id: str) -> None:
    """Remove the effects of a shape that is deleted, and loosen the connectors that are glued to it."""
    for target in _targets(slide, shape_id):
        _remove_effect(target)
    for end in every(slide, ".//a:stCxn | .//a:endCxn"):
        if end.get("id") == shape_id:
            end.getparent().remove(end)
    _prune(slide)


def _targets(slide: Element, shape_id: str) -> list[Element]:
    return [target for target in every(slide, ".//p:timing//p:spTgt") if target.get("spid") == shape_id]


def _remove_effect(target: Element) -> None:
    effect = first(target, "ancestor::p:par[p:cTn/@presetClass][1]")
    if effect is None:
        effect = first(target, "ancestor::*[parent::p:childTnLst][1]")
    if effect is not None and effect.getparent() is not None:
        effect.getparent().remove(effect)


def _prune(slide: Element) -> None:
    """Remove each step that has no effect left, and the builds of shapes that have none."""
    empty_steps = ".//p:timing//*[p:cTn/p:childTnLst[not(*)]]"
    while every(slide, empty_steps):
        remove(slide, empty_steps)
    remove(slide, ".//p:timing[p:tnLst[not(*)]]")
    remove(slide, ".//p:timing/p:bldLst/*[not(@spid = ancestor::p:timing//p:spTgt/@spid)]")
    remove(slide, ".//p:timing/p:bldLst[not(*)]")
