"""A presentation that is opened with python-pptx, and saved with the very bytes of all that has not changed.

python-pptx's own way of saving writes all XML anew, renames slides, and drops the parts that it does not reach. For the
same reason, never ask such a presentation for its `slides`: that renames their parts.
"""

import io
import re
import zipfile
from collections.abc import Mapping
from itertools import count
from typing import Any, NamedTuple

from lxml import etree
from pptx.opc.packuri import PACKAGE_URI, PackURI
from pptx.package import Package

from pptgraph.templates.markup import EMU_PER_POINT, Element, find_all, find_number

CONTENT_TYPES = "[Content_Types].xml"
_RELATIONSHIPS_NAMESPACE = "http://schemas.openxmlformats.org/package/2006/relationships"
_NO_RELATIONSHIPS = f'<Relationships xmlns="{_RELATIONSHIPS_NAMESPACE}"/>'.encode()
_NUMBER_AND_SUFFIX = re.compile(r"\d*(\.[^./]*)?$")
# What a file that states no size is shown at, in EMU.
_USUAL_PAGE = (9_144_000, 6_858_000)


class _AsLoaded(NamedTuple):
    name: PackURI
    content: bytes
    relationships: dict[str, Any]


def parse(xml: bytes) -> Element:
    """The root of a part that python-pptx holds only as bytes."""
    return etree.fromstring(xml, etree.XMLParser(resolve_entities=False))


def serialise(root: Element) -> bytes:
    return bytes(etree.tostring(root, encoding="UTF-8", standalone=True))


def related(part: Any, relationship_type: str) -> list[Any]:
    """The parts to which a part has a relationship of this type."""
    return [
        link.target_part for link in part.rels.values() if link.reltype == relationship_type and not link.is_external
    ]


class OpenedFile:
    """A .pptx file. A damaged one can raise any error: see `pptgraph.files.reporting_damage`."""

    def __init__(self, data: bytes) -> None:
        self._data = data
        self.package: Any = Package.open(io.BytesIO(data))
        self.main: Any = self.package.main_document_part
        self.root: Element = self.main.presentation.element
        self._loaded = {
            part: _AsLoaded(part.partname, part.blob, dict(part.rels)) for part in self.package.iter_parts()
        }
        self._root_relationships = dict(self.package._rels)

    @property
    def slides(self) -> list[Any]:
        """The parts of the slides, in order."""
        return [self.main.related_part(link) for link in find_all(self.root, "p:sldIdLst/p:sldId/@r:id")]

    @property
    def masters(self) -> list[Any]:
        """The parts of the slide masters."""
        return [self.main.related_part(link) for link in find_all(self.root, "p:sldMasterIdLst/*/@r:id")]

    @property
    def layouts(self) -> list[Any]:
        """The parts of the layouts that the masters list."""
        return [
            master.related_part(link)
            for master in self.masters
            for link in find_all(master.slide_master.element, "p:sldLayoutIdLst/*/@r:id")
            if link in master.rels
        ]

    @property
    def size(self) -> tuple[float, float]:
        """The page's width and height in points."""
        width = find_number(self.root, "p:sldSz/@cx") or _USUAL_PAGE[0]
        height = find_number(self.root, "p:sldSz/@cy") or _USUAL_PAGE[1]
        return width / EMU_PER_POINT, height / EMU_PER_POINT

    def save(self) -> bytes:
        """The file as it now is. A part that nothing refers to any more is left out."""
        with zipfile.ZipFile(io.BytesIO(self._data)) as archive:
            original = {name: archive.read(name) for name in archive.namelist()}
        members = dict(original)
        parts = list(self.package.iter_parts())
        names = self._names_for(parts, taken={f"/{name}".casefold() for name in original})

        dropped = [loaded.name for part, loaded in self._loaded.items() if part not in names]
        for name in dropped:
            del members[name.membername]
            members.pop(name.rels_uri.membername, None)
        for part, name in names.items():
            loaded = self._loaded.get(part)
            content = part.blob
            if loaded is None or content != loaded.content:
                members[name.membername] = content
            _write_relationships(members, name, loaded.relationships if loaded else {}, part.rels, names)
        _write_relationships(members, PACKAGE_URI, self._root_relationships, self.package._rels, names)

        added = {name: part.content_type for part, name in names.items() if part not in self._loaded}
        if added or dropped:
            members[CONTENT_TYPES] = _content_types(members[CONTENT_TYPES], added, dropped)
        return self._data if members == original else zipped(members)

    def _names_for(self, parts: list[Any], taken: set[str]) -> dict[Any, PackURI]:
        """A new part gets the first free number in its name."""
        names = {}
        for part in parts:
            if part in self._loaded:
                names[part] = self._loaded[part].name
                continue
            candidates = (_NUMBER_AND_SUFFIX.sub(rf"{number}\1", part.partname, count=1) for number in count(1))
            names[part] = PackURI(next(name for name in candidates if name.casefold() not in taken))
            taken.add(names[part].casefold())
        return names


def zipped(members: Mapping[str, bytes]) -> bytes:
    """An archive of these files. The same files always give the same bytes."""
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name, content in members.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return file.getvalue()


def _write_relationships(
    members: dict[str, bytes], owner: PackURI, old: Mapping[str, Any], new: Mapping[str, Any], names: dict[Any, PackURI]
) -> None:
    """Only the differences are applied, so a relationship that python-pptx could not follow stays."""
    changed_ids = [link_id for link_id in {**old, **new} if old.get(link_id) is not new.get(link_id)]
    if not changed_ids:
        return
    member = owner.rels_uri.membername
    root = parse(members.get(member, _NO_RELATIONSHIPS))
    root[:] = [entry for entry in root if entry.get("Id") not in changed_ids]
    for link_id in changed_ids:
        if link := new.get(link_id):
            entry = etree.SubElement(root, f"{{{_RELATIONSHIPS_NAMESPACE}}}Relationship", Id=link_id, Type=link.reltype)
            if link.is_external:
                entry.attrib.update({"Target": link.target_ref, "TargetMode": "External"})
            else:
                entry.set("Target", names[link.target_part].relative_ref(owner.baseURI))
    members[member] = serialise(root)


def _content_types(xml: bytes, added: Mapping[PackURI, str], dropped: list[PackURI]) -> bytes:
    root = parse(xml)
    outdated = {name.casefold() for part in [*dropped, *added] for name in (part, part.rels_uri)}
    root[:] = [entry for entry in root if entry.get("PartName", "").casefold() not in outdated]
    namespace = etree.QName(root).namespace
    if added and not any(entry.get("Extension", "").lower() == "rels" for entry in root):
        relationships_type = "application/vnd.openxmlformats-package.relationships+xml"
        etree.SubElement(root, f"{{{namespace}}}Default", Extension="rels", ContentType=relationships_type)
    for name, content_type in added.items():
        etree.SubElement(root, f"{{{namespace}}}Override", PartName=name, ContentType=content_type)
    return serialise(root)
