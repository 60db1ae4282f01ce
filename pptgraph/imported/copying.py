"""Copying a part with all that belongs to it, within a presentation or into another."""

from collections.abc import Callable
from copy import deepcopy
from typing import Any

from pptx.opc.constants import RELATIONSHIP_TARGET_MODE, RELATIONSHIP_TYPE
from pptx.opc.package import PartFactory, XmlPart, _Relationship

from pptgraph.imported.package import parse, serialise
from pptgraph.templates.markup import find_all, remove_all, tag_of

_MEDIA = (RELATIONSHIP_TYPE.IMAGE, RELATIONSHIP_TYPE.MEDIA, RELATIONSHIP_TYPE.VIDEO, RELATIONSHIP_TYPE.AUDIO)
_SHARED = (*_MEDIA, RELATIONSHIP_TYPE.SLIDE, RELATIONSHIP_TYPE.SLIDE_LAYOUT, RELATIONSHIP_TYPE.NOTES_MASTER)


def is_comments(link: Any) -> bool:
    """Whether the relationship leads to a slide's comments, of the old kind or of the threaded one."""
    return bool(link.reltype.endswith("/comments"))


def copy_part(part: Any, package: Any, copies: dict[Any, Any], shares: Callable[[Any], bool] = lambda _: False) -> Any:
    """A copy for `package` of the part, and of the parts that it leads to. Its relationships keep their ids.

    `copies` holds what stands for each part so far, and is added to; None there cuts the links to a part. A
    relationship for which `shares` is true keeps its target.
    """
    if part in copies:
        return copies[part]
    copy: Any
    if isinstance(part, XmlPart):
        copy = type(part)(part.partname, part.content_type, package, deepcopy(part._element))
    else:
        copy = PartFactory(part.partname, part.content_type, package, part.blob)
    copies[part] = copy
    for link_id, link in part.rels.items():
        if link.is_external:
            target = link.target_ref
        elif is_comments(link):
            target = None  # They are about the original.
        elif shares(link) and link.target_part not in copies:
            target = link.target_part
        else:
            target = copy_part(link.target_part, package, copies, shares)
        if target is None:
            remove_references(copy, link_id)
        else:
            set_relationship(copy, link_id, link.reltype, target)
    return copy


def duplicate_slide(slide: Any) -> Any:
    """A copy of a slide's part that has its own charts, notes, diagrams and objects, and shares pictures and films."""
    copy = copy_part(slide, slide.package, {}, shares=lambda link: link.reltype in _SHARED)
    remove_all(copy.slide.element, "p:cSld/p:extLst/p:ext[*[local-name()='creationId']]")
    return copy


def set_relationship(part: Any, link_id: str, relationship_type: str, target: Any) -> None:
    """python-pptx has no public way to choose a relationship's id. The target is a part, or an address."""
    mode = RELATIONSHIP_TARGET_MODE.EXTERNAL if isinstance(target, str) else RELATIONSHIP_TARGET_MODE.INTERNAL
    part.rels._rels[link_id] = _Relationship(part.partname.baseURI, link_id, relationship_type, mode, target)


def remove_references(part: Any, link_id: str) -> None:
    """Take out of a part's XML the elements that use a relationship. The words of a link stay."""
    root = part._element if isinstance(part, XmlPart) else parse(part.blob)
    for reference in find_all(root, ".//@r:id"):
        if reference == link_id:
            element = reference.getparent()
            if tag_of(element.getparent()) == "ext":
                element = element.getparent()
            element.getparent().remove(element)
    if not isinstance(part, XmlPart):
        part.blob = serialise(root)
