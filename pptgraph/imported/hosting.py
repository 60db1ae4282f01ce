"""Which of a presentation's layouts stands for a layout from elsewhere. What it lacks is copied into it."""

import hashlib
from copy import deepcopy
from itertools import count
from typing import Any

from lxml import etree
from pptx.opc.constants import RELATIONSHIP_TYPE
from pptx.oxml import parse_xml
from pptx.oxml.ns import nsdecls, qn

from pptgraph.imported.copying import copy_part, set_relationship
from pptgraph.imported.package import OpenedFile, related
from pptgraph.templates.markup import find_all, remove_all

# The file format numbers masters and layouts together, from here.
_FIRST_ID = 2**31
# What preparing a template changes, or a slide of ours does not show.
_NOT_COMPARED = "p:sldLayoutIdLst|.//p:sp[.//p:ph/@type='ftr']/p:txBody/a:p|.//a:hlinkClick|.//a:hlinkHover"
_NAMESPACES = nsdecls("p", "r")


def design_hash(part: Any) -> bytes:
    """The same for two layouts, or two masters, that look the same. A layout's includes its master's."""
    root = deepcopy(part._element)
    remove_all(root, _NOT_COMPARED)
    root.cSld.attrib.pop("name", None)
    for title in find_all(root, ".//p:ph[@type='title' or @type='ctrTitle']"):
        title.attrib.pop("idx", None)
    digest = hashlib.sha256(etree.tostring(root, method="c14n", exclusive=True))
    resources = related(part, RELATIONSHIP_TYPE.THEME) + related(part, RELATIONSHIP_TYPE.IMAGE)
    for content in sorted(resource.blob for resource in resources):
        digest.update(content)
    for master in related(part, RELATIONSHIP_TYPE.SLIDE_MASTER):
        digest.update(design_hash(master))
    return digest.digest()


class Host:
    """The presentation into which slides are put."""

    def __init__(self, opened: OpenedFile) -> None:
        self._opened = opened
        self._own_masters = opened.masters
        self._counterparts: dict[Any, Any] = {}

    def layout_for(self, layout: Any) -> Any:
        """The part that stands for a layout's part: one that looks the same, or else a copy.

        The copy goes under a master that looks like its own. If there is none, its master comes too.
        """
        if layout not in self._counterparts:
            (master,) = related(layout, RELATIONSHIP_TYPE.SLIDE_MASTER)
            if twin := _twin_of(layout, self._opened.layouts):
                self._counterparts[layout] = twin
            elif twin_master := _twin_of(master, self._opened.masters):
                self._counterparts[master] = twin_master
                self._add_layout(self._copy(layout), twin_master)
            else:
                self._add_master(self._copy(master))
        return self._counterparts[layout]

    def drop_unused_masters(self) -> None:
        """Remove the presentation's own masters, if all its slides are on others now."""
        opened = self._opened
        used = [slide.slide_layout.slide_master.part for slide in opened.slides]
        if any(master in used for master in self._own_masters):
            return
        for entry in find_all(opened.root, "p:sldMasterIdLst/*"):
            link_id = entry.get(qn("r:id"))
            if opened.main.related_part(link_id) in self._own_masters:
                opened.main.rels.pop(link_id)
                entry.getparent().remove(entry)
        for link in list(opened.main.rels.values()):
            if link.reltype == RELATIONSHIP_TYPE.THEME:
                theme = opened.masters[0].part_related_by(RELATIONSHIP_TYPE.THEME)
                set_relationship(opened.main, link.rId, link.reltype, theme)

    def _copy(self, part: Any) -> Any:
        """A button that leads to a slide of the other file loses its link."""
        other_slides = related(part.package.main_document_part, RELATIONSHIP_TYPE.SLIDE)
        self._counterparts |= dict.fromkeys(other_slides)
        return copy_part(part, self._opened.package, self._counterparts)

    def _add_layout(self, layout: Any, master: Any) -> None:
        """It is named as PowerPoint names a second layout of the same name."""
        content = layout.slide_layout.element.cSld
        taken = {other.name for other in self._opened.layouts}
        if content.name in taken:
            content.name = next(name for number in count(1) if (name := f"{number}_{content.name}") not in taken)
        link_id = master.relate_to(layout, RELATIONSHIP_TYPE.SLIDE_LAYOUT)
        entry = parse_xml(f'<p:sldLayoutId {_NAMESPACES} id="{self._unused_id()}" r:id="{link_id}"/>')
        master.slide_master.element.get_or_add_sldLayoutIdLst().append(entry)

    def _add_master(self, master: Any) -> None:
        ids = count(self._unused_id())
        link_id = self._opened.main.relate_to(master, RELATIONSHIP_TYPE.SLIDE_MASTER)
        entry = parse_xml(f'<p:sldMasterId {_NAMESPACES} id="{next(ids)}" r:id="{link_id}"/>')
        self._opened.root.get_or_add_sldMasterIdLst().append(entry)
        for layout_entry in find_all(master.slide_master.element, "p:sldLayoutIdLst/*"):
            layout_entry.set("id", str(next(ids)))

    def _unused_id(self) -> int:
        taken = find_all(self._opened.root, "p:sldMasterIdLst/*/@id")
        for master in self._opened.masters:
            taken += find_all(master.slide_master.element, "p:sldLayoutIdLst/*/@id")
        return max([_FIRST_ID, *map(int, taken)]) + 1


def _twin_of(part: Any, candidates: list[Any]) -> Any:
    """Of those that look like the part, one of the same name is preferred."""
    wanted = design_hash(part)
    by_name = sorted(candidates, key=lambda candidate: candidate.name != part.name)
    return next((candidate for candidate in by_name if design_hash(candidate) == wanted), None)
