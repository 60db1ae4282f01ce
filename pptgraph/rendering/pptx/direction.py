"""Makes what a user later types into a deck run from right to left, as its slides do."""

from typing import Any

from pptx.oxml.ns import qn

_LIST_LEVELS = ".//a:*[starts-with(local-name(), 'lvl')]"


def set_right_to_left(presentation: Any, has_own_master: bool) -> None:
    """Turn the styles of new text boxes, and those of a master that we made. A user's template stays as it is."""
    presentation.element.set("rtl", "1")
    for level in presentation.element.xpath(_LIST_LEVELS):
        level.attrib.update({"rtl": "1", "algn": "r"})
    if not has_own_master:
        return
    master = presentation.slide_master
    for owner in (master, *master.slide_layouts):
        for level in owner.element.xpath(_LIST_LEVELS):
            level.set("rtl", "1")
            # The other styles are those of slots, which are mirrored already.
            if level.getparent().tag == qn("p:bodyStyle"):
                level.set("algn", "r")
