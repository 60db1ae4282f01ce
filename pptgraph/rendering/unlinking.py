"""A .pptx with no links to outside files. LibreOffice would load those, and put a server's own picture in a PDF."""

import io
import zipfile
from pathlib import PurePosixPath

from lxml import etree

# These are followed only when someone clicks.
_HYPERLINKS = ("hlinkClick", "hlinkHover", "hlinkMouseOver")


def without_linked_files(pptx: bytes) -> bytes:
    """Linked pictures, media and objects are left empty. Hyperlinks stay."""
    output = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(pptx)) as archive, zipfile.ZipFile(output, "w") as copy:
        for name in dict.fromkeys(archive.namelist()):
            is_relationships = name.lower().endswith(".rels")
            copy.writestr(name, _unlinked(archive, name) if is_relationships else archive.read(name))
    return output.getvalue()


def _unlinked(archive: zipfile.ZipFile, name: str) -> bytes:
    relationships = _parsed(archive, name)
    outside = [
        link for link in relationships.iter("{*}Relationship") if link.get("TargetMode") not in (None, "Internal")
    ]
    if outside:
        path = PurePosixPath(name)
        hyperlink_ids = _only_in_hyperlinks(_parsed(archive, str(path.parent.parent / path.stem)))
        for link in outside:
            if link.get("Id") not in hyperlink_ids:
                link.clear()
    return bytes(etree.tostring(relationships, encoding="UTF-8", xml_declaration=True))


def _only_in_hyperlinks(part: etree._Element) -> set[str]:
    """The values that the part's hyperlinks have, and that nothing else in it has."""
    in_hyperlinks: set[str] = set()
    elsewhere: set[str] = set()
    for element in part.iter("{*}*"):
        is_hyperlink = etree.QName(element).localname in _HYPERLINKS
        (in_hyperlinks if is_hyperlink else elsewhere).update(map(str, element.values()))
    return in_hyperlinks - elsewhere


def _parsed(archive: zipfile.ZipFile, name: str) -> etree._Element:
    """A part that is missing or is not XML counts as empty."""
    try:
        return etree.fromstring(archive.read(name), etree.XMLParser(resolve_entities=False))
    except (KeyError, etree.XMLSyntaxError):
        return etree.Element("empty")
