"""Which files can be imported, and what the others are told."""

import random

import pytest
from pptx import Presentation

from pptgraph import limits
from pptgraph.errors import InputError
from pptgraph.files import File, naming_file_in_errors
from pptgraph.imported.checking import check_importable
from pptgraph.imported.matching import match_slides
from pptgraph.imported.package import CONTENT_TYPES, zipped
from tests.imported.files import colleagues_file, members_of, saved

COMPOUND_FILE = bytes.fromhex("d0cf11e0a1b11ae1")
MAIN_TYPE = b"openxmlformats-officedocument.presentationml.presentation.main"
SIGNATURE = (
    b'<Override PartName="/s" ContentType="application/vnd.openxmlformats-package.digital-signature-xmlsignature+xml"/>'
)
PRESENTATION = "ppt/presentation.xml"


def with_replaced(name, old, new):
    members = members_of(colleagues_file())
    assert old in members[name]
    return zipped(members | {name: members[name].replace(old, new)})


def without(name):
    return zipped({other: content for other, content in members_of(colleagues_file()).items() if other != name})


REFUSED = {
    "it is empty": lambda: b"",
    "not a PowerPoint presentation": lambda: b"%PDF-1.7",
    "give a .pptx file": lambda: zipped({CONTENT_TYPES: b"<Types/>", "word/document.xml": b"<w/>"}),
    "old Office format": lambda: COMPOUND_FILE,
    "protected by a password": lambda: COMPOUND_FILE + "EncryptedPackage".encode("utf-16-le"),
    "password to be changed": lambda: with_replaced(PRESENTATION, b"<p:extLst", b"<p:modifyVerifier/><p:extLst"),
    "digitally signed": lambda: with_replaced(CONTENT_TYPES, b"</Types>", SIGNATURE + b"</Types>"),
    "macros": lambda: with_replaced(CONTENT_TYPES, MAIN_TYPE, b"ms-powerpoint.presentation.macroEnabled.main"),
    "Strict": lambda: with_replaced("_rels/.rels", b"schemas.openxmlformats.org/office", b"purl.oclc.org/ooxml/office"),
    "no slides": lambda: saved(Presentation()),
    "1 to 56 inches": lambda: with_replaced(PRESENTATION, b'cx="9144000"', b'cx="9"'),
    "damaged": lambda: colleagues_file()[:9000],
    "it is damaged": lambda: without("ppt/slides/slide3.xml"),
    "is damaged": lambda: with_replaced("ppt/slides/slide3.xml", b"</p:sld>", b""),
}


@pytest.mark.parametrize("reason", REFUSED)
def test_an_unusable_file_is_refused_by_name(reason):
    with pytest.raises(InputError, match=rf"^theirs\.pptx: .*{reason}"):
        check_importable(File("theirs.pptx", REFUSED[reason]()))


@pytest.mark.parametrize(
    "limit", ["UNPACKED_MEGABYTES", "PRESENTATION_XML_MEGABYTES", "PRESENTATION_PARTS", "RENDERED_SLIDES"]
)
def test_a_file_over_a_limit_is_refused(limit, monkeypatch):
    data = zipped(members_of(colleagues_file()) | {"padding.xml": b" " * 2 * limits.BYTES_PER_MEGABYTE})
    monkeypatch.setattr(limits, limit, 1)
    with pytest.raises(InputError, match="the limit is"):
        check_importable(File("theirs.pptx", data))


def test_a_large_file_is_refused_unread():
    with pytest.raises(InputError, match="the limit is 50 MB"):
        check_importable(File("theirs.pptx", bytes(limits.FILE_BYTES + 1)))


def test_a_presentation_is_taken_as_it_is():
    assert check_importable(File("theirs.pptx", colleagues_file())) == colleagues_file()


@pytest.mark.parametrize("kind", [b"slideshow", b"template"])
def test_a_show_or_a_template_becomes_a_presentation(kind):
    data = with_replaced(CONTENT_TYPES, b"presentation.main", kind + b".main")
    assert members_of(check_importable(File("theirs.ppsx", data))) == members_of(colleagues_file())


def test_damage_anywhere_is_refused_or_harmless():
    members = members_of(colleagues_file())
    refusals = 0
    for name in random.Random(17).sample(sorted(members), 20):
        try:
            with naming_file_in_errors("theirs.pptx"):
                data = check_importable(File("theirs.pptx", zipped(members | {name: members[name][:200]})))
                assert len(match_slides(data, "key").slides) == 6
        except InputError:
            refusals += 1
    assert refusals
