"""Opening a template, and taking out of it everything that belongs to its old slides."""

import io
import re
import zipfile
from typing import Any

from pptx import Presentation
from pptx.opc.constants import CONTENT_TYPE
from pptx.opc.constants import RELATIONSHIP_TYPE as RELATION

from pptgraph.errors import InputError
from pptgraph.files import office_package

_OTHER_MAIN_TYPES = re.compile(
    rb"application/vnd\.[\w.-]*(?:presentationml\.(?:template|slideshow)|powerpoint\.\w+\.macroEnabled)\.main\+xml"
)
_KEPT_PARTS = (
    RELATION.SLIDE_MASTER,
    RELATION.THEME,
    RELATION.TABLE_STYLES,
    RELATION.FONT,
    RELATION.PRES_PROPS,
    RELATION.VIEW_PROPS,
)
# What stands in a footer until someone types one.
_DUMMY_FOOTER = re.compile(r"(?i)\bfooter\b|^presentation title$|页脚|頁尾|fußzeile|pied de page")
_KEPT_ELEMENTS = ("sldMasterIdLst", "sldSz", "notesSz", "embeddedFontLst", "kinsoku", "defaultTextStyle")


def opened(data: bytes) -> Any:
    if not data.startswith((b"PK", b"\xd0\xcf")):
        raise InputError("it is not a presentation: give a .pptx or .potx file")
    package, file = office_package(data, ".pptx"), io.BytesIO()
    if not any(name.startswith("ppt/") for name in package.namelist()):
        raise InputError("it is not a presentation: give a .pptx or .potx file")
    with zipfile.ZipFile(file, "w") as copy:
        for name in dict.fromkeys(package.namelist()):
            part = package.read(name)
            is_index = name == "[Content_Types].xml"
            copy.writestr(
                name, _OTHER_MAIN_TYPES.sub(CONTENT_TYPE.PML_PRESENTATION_MAIN.encode(), part) if is_index else part
            )
    return Presentation(file)


def layouts_of(presentation: Any) -> list[Any]:
    return [layout for master in presentation.slide_masters for layout in master.slide_layouts]


def _drop(relationships: Any, keep: Any) -> list[str]:
    keys = [key for key, own in relationships.items() if not keep(own.reltype)]
    for key in keys:
        relationships.pop(key)
    return keys


def emptied(presentation: Any) -> bytes:
    """Only what is known to be design stays: a part that nothing refers to is not written."""
    root, package = presentation.element, presentation.part.package
    root[:] = [child for child in root if child.tag.rpartition("}")[2] in _KEPT_ELEMENTS]
    root.attrib.pop("firstSlideNum", None)
    _drop(presentation.part.rels, _KEPT_PARTS.__contains__)
    _drop(package._rels, RELATION.OFFICE_DOCUMENT.__eq__)
    for relationship in presentation.part.rels.values():
        if name := {RELATION.PRES_PROPS: "presentationPr", RELATION.VIEW_PROPS: "viewPr"}.get(relationship.reltype):
            # They list the old slides and shows.
            relationship.target_part.blob = f'<p:{name} xmlns:p="{root.nsmap[root.prefix]}"/>'.encode()
            _drop(relationship.target_part.rels, lambda _: False)
    for owner in (*presentation.slide_masters, *layouts_of(presentation)):
        for footer in owner.element.xpath("p:cSld/p:spTree/p:sp[.//p:ph/@type='ftr']"):
            if _DUMMY_FOOTER.search("".join(footer.xpath(".//a:t/text()"))):
                for run in footer.xpath(".//a:r|.//a:fld"):
                    run.getparent().remove(run)
        for key in _drop(owner.part.rels, RELATION.SLIDE.__ne__):
            for link in owner.element.xpath(f".//*[@r:id='{key}']"):
                link.getparent().remove(link)
    presentation.save(file := io.BytesIO())
    # With fixed dates, the same template always has the same bytes.
    with zipfile.ZipFile(file) as written, zipfile.ZipFile(fixed := io.BytesIO(), "w") as copy:
        for name in written.namelist():
            copy.writestr(zipfile.ZipInfo(name), written.read(name), zipfile.ZIP_DEFLATED)
    return fixed.getvalue()
