"""Finding and making the XML elements of a slide, its charts and its diagrams."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from lxml import etree
from pptx.opc.package import Part, XmlPart
from pptx.oxml import parse_xml

from pptgraph.evidence.readers.office.markup import NAMESPACES as OFFICE_NAMESPACES
from pptgraph.templates.markup import Element, tag_of

NAMESPACES = OFFICE_NAMESPACES | {
    "p": "http://schemas.openxmlformats.org/presentationml/2006/main",
    "dsp": "http://schemas.microsoft.com/office/drawing/2008/diagram",
}


def every(element: Element | None, path: str) -> list[Any]:
    """The elements or attribute values at an XPath. In None there are none."""
    return [] if element is None else list(_compiled(path)(element))


def first(element: Element | None, path: str, default: object = None) -> Any:
    return next(iter(every(element, path)), default)


def inherited(sources: Sequence[Element | None], path: str, default: object = None) -> Any:
    """What the first of the sources to have anything at the path has there."""
    return next((match for source in sources for match in every(source, path)), default)


def number(text: str | None, default: float = 0) -> float:
    """An attribute's number. One that is missing or is no number counts as the default."""
    try:
        return float(text) if text else default
    except ValueError:
        return default


def remove(element: Element | None, path: str) -> None:
    for match in every(element, path):
        match.getparent().remove(match)


def qualified(name: str) -> str:
    """A name such as "a:p" as lxml spells it."""
    prefix, _, local_name = name.partition(":")
    return f"{{{NAMESPACES[prefix]}}}{local_name}"


def made(name: str, /, *children: Element, text: str | None = None, **attributes: object) -> Element:
    prefix, _, _ = name.partition(":")
    element = parse_xml(f'<{name} xmlns:{prefix}="{NAMESPACES[prefix]}"/>')
    element.attrib.update({key: str(value) for key, value in attributes.items()})
    element.extend(children)
    if text is not None:
        element.text = text
    return element


def put(parent: Element, child: Element, before: Sequence[str]) -> Element:
    """Add the child in place of any of its name, and ahead of the children with these names, as the schema demands."""
    for old in parent.findall(child.tag):
        parent.remove(old)
    parent.insert(next((index for index, other in enumerate(parent) if tag_of(other) in before), len(parent)), child)
    return child


def leading(parent: Element, name: str) -> Element:
    """The child of this name, which is made as the first child if there is none."""
    if first(parent, name) is None:
        parent.insert(0, made(name))
    return first(parent, name)


def related(part: Part, relationship_id: str | None) -> Part | None:
    """None if the relationship is missing, or leads out of the file."""
    relationship = part.rels.get(relationship_id or "")
    return None if relationship is None or relationship.is_external else relationship.target_part


class PartXml:
    """The XML of any part. Changes to `root` are in the part once they are saved."""

    def __init__(self, part: Part) -> None:
        self.part = part
        self.root: Element = part._element if isinstance(part, XmlPart) else parse_xml(part.blob)

    def save(self) -> None:
        if not isinstance(self.part, XmlPart):
            self.part.blob = etree.tostring(self.root, encoding="UTF-8", standalone=True)


def xml_of(part: Part | None) -> PartXml | None:
    """None for a part that is missing or is not XML."""
    try:
        return None if part is None else PartXml(part)
    except etree.XMLSyntaxError:
        return None


@lru_cache(maxsize=512)
def _compiled(path: str) -> etree.XPath:
    return etree.XPath(path, namespaces=NAMESPACES)
