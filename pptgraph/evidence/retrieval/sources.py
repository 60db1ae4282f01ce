"""Collecting numbered sources and their passages, without repeating either."""

import re
from collections.abc import Iterable

from pptgraph.evidence.document import Block, Document
from pptgraph.evidence.retrieval.cutting import MAX_LIST_TOKENS, Piece, cut_into_pieces
from pptgraph.evidence.retrieval.passages import NO_SOURCE, Passage
from pptgraph.evidence.sheet import Sheet
from pptgraph.parts import Reference
from pptgraph.text import truncate

_MAX_TITLE_LENGTH = 120
# Of a table with more rows than this, the model reads only a sample. The rest reaches it through queries.
_MAX_ROWS_AS_TEXT = 150
_SAMPLE_ROWS = 5
# The parts of an address that may differ between two links to one page.
_INCIDENTAL_URL_PARTS = re.compile(
    r"""
      ^https?://(?:www\.)?
    | \#.*                                  # the fragment
    | [?&](?:utm_\w+|spm|ref)=[^&\#]*       # a parameter that tracks visitors
    """,
    re.VERBOSE,
)


class SourceCollector:
    """Sources and passages that are being added to. There is one source for each file or web page."""

    def __init__(self, sources: Iterable[Reference], passages: Iterable[Passage]) -> None:
        self._source_by_identity: dict[str, Reference] = {}
        for source in sources:  # Two sources are one file if it has replaced both, and each keeps its number.
            is_repeated = _identity(source) in self._source_by_identity
            self._source_by_identity[f"[{source.number}]" if is_repeated else _identity(source)] = source
        self._passage_by_text = {passage.text: passage for passage in passages}

    @property
    def sources(self) -> list[Reference]:
        """The sources, in the order of their numbers."""
        return list(self._source_by_identity.values())

    @property
    def passages(self) -> list[Passage]:
        """The passages, in the order in which they were added."""
        return list(self._passage_by_text.values())

    def add(self, pieces: Iterable[Piece], name: str = "", url: str = "") -> None:
        """Makes a passage of each piece whose text is new.

        The source with this name and address is added with its first passage. With no name, there is no source.
        """
        self._add(pieces, Reference(number=NO_SOURCE, title=truncate(name, _MAX_TITLE_LENGTH), url=url))

    def add_document(self, document: Document, url: str = "", most_list_tokens: int = MAX_LIST_TOKENS) -> None:
        source = source_for(document, url)
        if document.sheets:  # Its results need a source, even if another file has the same first rows.
            self._numbered(source)
        self._add(cut_into_pieces(blocks_of(document), most_list_tokens), source)

    def _add(self, pieces: Iterable[Piece], source: Reference) -> None:
        for place, text, section in pieces:
            if text in self._passage_by_text:
                continue
            source = self._numbered(source)
            title = source.title if source.url else source.remark or source.title
            self._passage_by_text[text] = Passage(
                source=source.number, title=title, place=place, section=section, text=text
            )

    def _numbered(self, source: Reference) -> Reference:
        if not source.title:
            return source
        next_number = len(self._source_by_identity) + 1
        return self._source_by_identity.setdefault(_identity(source), source.copy_with(number=next_number))


def source_for(document: Document, url: str = "") -> Reference:
    """A document that has a title is a source by that title, with its file's name as the remark."""
    if document.title:
        return Reference(number=NO_SOURCE, title=document.title, url=url, remark=document.name)
    return Reference(number=NO_SOURCE, title=document.name, url=url)


def _identity(source: Reference) -> str:
    """What two references to one source have in common: a web page's bare address, or a file's name."""
    bare_address = _INCIDENTAL_URL_PARTS.sub("", source.url).rstrip("/")
    return bare_address or source.remark or source.title


def blocks_of(document: Document) -> list[Block]:
    """The document's text, then its small tables in full, then a sample of each large table."""
    small_tables = []
    large_tables = []
    for sheet in document.sheets:
        if len(sheet.rows) <= _MAX_ROWS_AS_TEXT:
            small_tables.append(_table_block(sheet, _MAX_ROWS_AS_TEXT))
        else:
            large_tables.append(_table_block(sheet, _SAMPLE_ROWS))
    return [*document.blocks, *small_tables, *large_tables]


def _table_block(sheet: Sheet, most_rows: int) -> Block:
    header, *rows = sheet.lines(most_rows)
    return Block(place=sheet.name, header=header, text="\n".join(rows))
