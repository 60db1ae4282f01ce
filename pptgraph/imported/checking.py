"""Whether a user's file can be imported."""

import zipfile

from pptx.opc.constants import CONTENT_TYPE

from pptgraph import limits
from pptgraph.deck.base_file import LONGEST_SIDE, SHORTEST_SIDE
from pptgraph.errors import InputError
from pptgraph.files import File, naming_file_in_errors, open_office_package, reporting_damage
from pptgraph.i18n import Phrase, phrase_in_context
from pptgraph.imported.package import CONTENT_TYPES, OpenedFile, parse, serialise, zipped
from pptgraph.templates.markup import has
from pptgraph.text import one_line

# The first bytes of a zip archive, and of a file that is in the old Office format or has a password.
_OFFICE_SIGNATURES = (b"PK", b"\xd0\xcf")
_NOT_A_PRESENTATION = Phrase("it is not a PowerPoint presentation: give a .pptx file")
_OTHER_MAIN_TYPES = (CONTENT_TYPE.PML_TEMPLATE_MAIN, CONTENT_TYPE.PML_SLIDESHOW_MAIN)
_STRICT_NAMESPACE = b"http://purl.oclc.org/ooxml/"
_XML_SUFFIXES = (".xml", ".rels")


def check_importable(file: File) -> bytes:
    """Return the file as a .pptx: its own bytes, unless it is a .ppsx or a .potx and has to be labelled anew.

    Raises InputError, which names the file, if it cannot be imported. A file that is signed, or has a password to
    modify, is refused too: its author has asked that it is not changed, and a change would void the signature.
    """
    name = one_line(file.name)
    limits.check_file_size(name, len(file.data))
    with naming_file_in_errors(name), reporting_damage(".pptx"):
        if not file.data:
            raise InputError(Phrase("it is empty"))
        if not file.data.startswith(_OFFICE_SIGNATURES):
            raise InputError(_NOT_A_PRESENTATION)
        with open_office_package(file.data, ".pptx") as archive:
            _check_archive(archive)
            data = _relabelled(archive) or file.data
        _check_presentation(OpenedFile(data))
    return data


def _check_archive(archive: zipfile.ZipFile) -> None:
    """What can be told before the slides are read."""
    members = archive.infolist()
    limits.check_count(len(members), limits.PRESENTATION_PARTS, phrase_in_context("after a number", "parts"))
    xml_bytes = sum(member.file_size for member in members if member.filename.endswith(_XML_SUFFIXES))
    xml_megabytes = xml_bytes // limits.BYTES_PER_MEGABYTE
    limits.check_count(
        xml_megabytes, limits.PRESENTATION_XML_MEGABYTES, phrase_in_context("after a number", "MB of XML")
    )
    if CONTENT_TYPES not in archive.namelist():
        raise InputError(_NOT_A_PRESENTATION)

    types = [entry.get("ContentType", "") for entry in parse(archive.read(CONTENT_TYPES))]
    if not any("presentationml" in content_type for content_type in types):
        raise InputError(_NOT_A_PRESENTATION)
    if any(content_type.endswith(".macroEnabled.main+xml") for content_type in types):
        raise InputError(Phrase("it may hold macros: save a copy as .pptx, which has none"))
    if CONTENT_TYPE.OPC_DIGITAL_SIGNATURE_XMLSIGNATURE in types:
        raise InputError(Phrase("it is digitally signed, and a change would void that: save a copy without signatures"))
    if _STRICT_NAMESPACE in archive.read("_rels/.rels"):
        raise InputError(Phrase("it is in the Strict Open XML format: save it as an ordinary .pptx"))


def _relabelled(archive: zipfile.ZipFile) -> bytes | None:
    """PowerPoint does not open a template or a show under the suffix .pptx. None for a plain presentation."""
    types = parse(archive.read(CONTENT_TYPES))
    main_entries = [entry for entry in types if entry.get("ContentType") in _OTHER_MAIN_TYPES]
    if not main_entries:
        return None
    main_entries[0].set("ContentType", CONTENT_TYPE.PML_PRESENTATION_MAIN)
    return zipped({name: archive.read(name) for name in archive.namelist()} | {CONTENT_TYPES: serialise(types)})


def _check_presentation(opened: OpenedFile) -> None:
    if has(opened.root, "p:modifyVerifier"):
        raise InputError(Phrase("it needs a password to be changed: save a copy without one"))
    slides = opened.slides
    if not slides:
        raise InputError(Phrase("it has no slides: to use its look for a new deck, give it as a template"))
    limits.check_count(len(slides), limits.RENDERED_SLIDES, phrase_in_context("after a number", "slides"))
    if not all(SHORTEST_SIDE <= side <= LONGEST_SIDE for side in opened.size):
        raise InputError(Phrase("its slides must have 1 to 56 inches a side"))
    if len(set(slides)) < len(slides) or not opened.masters:
        raise ValueError("it lists a slide twice, or no master")
    for slide in slides:
        if not (has(slide.slide.element, "p:cSld/p:spTree") and slide.slide_layout.slide_master):
            raise ValueError("a slide has no place for shapes")
