"""A deck's research: its numbered sources, their passages, and the few that bear on one chapter or slide."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cached_property
from itertools import zip_longest
from typing import Any

from pydantic import BaseModel

from pptgraph.evidence.document import Block, Document, Illustration
from pptgraph.evidence.queries.results import QueryResult
from pptgraph.evidence.retrieval.cutting import MAX_LIST_TOKENS, cut_into_pieces
from pptgraph.evidence.retrieval.passages import NO_SOURCE, Origin, Passage
from pptgraph.evidence.retrieval.ranking import Index
from pptgraph.evidence.retrieval.sources import SourceCollector
from pptgraph.evidence.tables.description import TableDescription
from pptgraph.parts import Picture, Quotation, Reference
from pptgraph.planning.options import Attachment
from pptgraph.text import Line, Prose, estimate_tokens, join_nonempty, one_line, truncate

# In a ranking, the user's material counts for this much more than the web's.
_USER_MATERIAL_WEIGHT = 1.5
_WEIGHT_OF_IMPORTANCE = 0.2
_MAX_PLACE_LENGTH = 80
# A passage of up to this many tokens takes only half a place in a selection.
_SHORT_PASSAGE_TOKENS = 200
# For each unit of a prompt's breadth.
_TOKENS_OF_SHORT_TEXTS = 1000
# So many places in a selection are kept for the best matches, however many passages are preferred.
_PLACES_FOR_BEST_MATCHES = 2
# Where the user's material is sampled, as shares of its length. However few are taken, they are well spread.
_SAMPLE_POSITIONS = (0, 1 / 16, 1 / 2, 1 / 4, 3 / 4, 1 / 8, 3 / 8, 5 / 8, 7 / 8)
_WORD_SEPARATORS = re.compile(r"[\W_]+")


class SearchHit(BaseModel):
    """A web page that a search found."""

    title: Line = ""
    url: Line
    content: Line = ""
    """The words of it that match the query."""
    page: Prose = ""
    """Its whole text, if it is one of the best or is short."""

    @property
    def texts(self) -> list[str]:
        """The page, after the matching words unless it has those."""
        return [self.page] if self.content in one_line(self.page) else [self.content, self.page]


class TableFile(BaseModel):
    """A stored document that has tables, and what the model has said of those that are not plain."""

    name: str
    key: str
    descriptions: dict[int, TableDescription] = {}
    """By the index of each one's layout."""


class UserPicture(BaseModel):
    """One of the user's pictures. A `loose` one was given as a file by itself, and not within a document."""

    picture: Picture
    loose: bool
    file_name: str = ""
    place: str = ""


class Research(BaseModel):
    """Everything that a deck's slides can draw on."""

    format: int = 2
    """Format 1 has no findings, tables, maps or lineage, and is read as it is."""
    sources: list[Reference] = []
    """The sources, numbered from 1 in this order."""
    passages: list[Passage] = []
    pictures: list[UserPicture] = []
    tables: list[TableFile] = []
    maps: list[str] = []
    """For each long document, its title, date, headings and tables."""
    lineage: dict[str, list[Origin]] = {}
    """For each slide's id, where its figures come from."""
    settled: int = 0
    """The sources up to this number have been on a slide, and keep their numbers."""

    def copy_with(self, **changes: Any) -> "Research":
        """A copy in the current format. Unlike `model_copy`, it does not carry over what is cached."""
        fields = {name: getattr(self, name) for name in Research.model_fields if name != "format"}
        return Research(**fields | changes)

    def extended(
        self,
        hits: Iterable[SearchHit] = (),
        documents: Iterable[Document] = (),
        user_text: str = "",
        pages: Mapping[str, Document] = {},
        most_list_tokens: int = MAX_LIST_TOKENS,
    ) -> "Research":
        """A copy that also has these search hits and documents, this text of the user's, and these pages by address.

        A source, passage or picture that is already there is not added again.
        """
        documents = list(documents)
        collector = SourceCollector(self.sources, self.passages)
        collector.add(cut_into_pieces([Block(text=user_text)]))
        for document in documents:
            collector.add_document(document, "", most_list_tokens)
        for url, document in pages.items():
            collector.add_document(document, url, most_list_tokens)
        for hit in hits:
            pieces = [piece for text in hit.texts for piece in cut_into_pieces([Block(text=text)])]
            collector.add(pieces, name=hit.title or hit.url, url=hit.url)
        pictures = self._pictures_with_those_of(documents)
        return self.copy_with(sources=collector.sources, passages=collector.passages, pictures=pictures)

    def passage_for(self, result: QueryResult) -> Passage:
        """The passage that states the result. Its source is the file of the first table that the query read."""
        table = result.tables[0]
        number = next((source.number for source in self.sources if table.file in (source.title, source.remark)), None)
        title = result.query.title if result.query else ""
        sheets = ", ".join(other.sheet for other in result.tables if other.file == table.file and other.sheet)
        place = truncate(join_nonempty(sheets or table.file, title, by=": "), _MAX_PLACE_LENGTH)
        return Passage(source=number or NO_SOURCE, title=table.file, place=place, text=result.text, result=result)

    def with_passages(self, passages: Iterable[Passage]) -> "Research":
        """A copy in which these take the place of those with their ids, or else follow the others."""
        return self.copy_with(passages=list((self.by_id | {passage.id: passage for passage in passages}).values()))

    def with_tables_of(self, attachments: Iterable[Attachment]) -> "Research":
        """A copy that has a `TableFile` for each of these that has tables."""
        files = {file.key: TableFile(name=file.name, key=file.key) for file in attachments if file.table_count}
        return self.copy_with(tables=list((files | {file.key: file for file in self.tables}).values()))

    def _pictures_with_those_of(self, documents: list[Document]) -> list[UserPicture]:
        picture_by_file = {user_picture.picture.file: user_picture for user_picture in self.pictures}
        for document in documents:
            for illustration in document.pictures:
                picture_by_file.setdefault(illustration.file, _as_user_picture(illustration, document.name))
        return list(picture_by_file.values())

    def renumbered(self, cited: Iterable[int]) -> tuple["Research", dict[int, int]]:
        """A copy whose sources are numbered as the audience first meets them, and the new number for each old one.

        `cited` has the sources' old numbers in the order of the slides. Those sources become settled.
        """
        settled_numbers = dict.fromkeys([*range(1, self.settled + 1), *cited])
        other_numbers = [source.number for source in self.sources if source.number not in settled_numbers]
        new_numbers = {old: new for new, old in enumerate([*settled_numbers, *other_numbers], 1)}
        new_numbers.setdefault(NO_SOURCE, NO_SOURCE)

        sources = [source.copy_with(number=new_numbers[source.number]) for source in self.sources]
        sources.sort(key=lambda source: source.number)
        passages = [passage.copy_with(source=new_numbers[passage.source]) for passage in self.passages]
        return self.copy_with(sources=sources, passages=passages, settled=len(settled_numbers)), new_numbers

    @cached_property
    def by_id(self) -> dict[str, Passage]:
        """Each passage, by its id."""
        return {passage.id: passage for passage in self.passages}

    @cached_property
    def texts(self) -> list[Passage]:
        """The passages that are neither calculated nor from a spreadsheet."""
        spreadsheets = {file.name for file in self.tables}
        return [one for one in self.passages if not one.is_calculated and one.title not in spreadsheets]

    def short_texts_of_the_user(self, breadth: int) -> list[Passage]:
        """All the user's texts, if a prompt of this breadth can hold them beside its own evidence. Otherwise none."""
        texts = [passage for passage in self.texts if not self.is_from_web(passage)]
        tokens = sum(estimate_tokens(passage.text) for passage in texts)
        return texts if tokens <= breadth * _TOKENS_OF_SHORT_TEXTS else []

    def passages_about(self, subject: str, most: int, preferred: Sequence[str] = ()) -> list[Passage]:
        """The passages with the `preferred` ids, and those that best match the subject.

        They fill up to `most` places. A short passage takes half a place, so there may be twice as many.
        """
        favourites = [self.by_id[passage_id] for passage_id in preferred if passage_id in self.by_id]
        matches = self.best_matches(subject, 2 * most)
        places_for_favourites = max(1, most - _PLACES_FOR_BEST_MATCHES)
        first_choices = favourites[:places_for_favourites] + matches[:_PLACES_FOR_BEST_MATCHES]

        selection = []
        places_taken = 0.0
        for passage in _distinct(first_choices + favourites + matches):
            places_taken += 0.5 if estimate_tokens(passage.text) <= _SHORT_PASSAGE_TOKENS else 1
            if places_taken > most:
                break
            selection.append(passage)
        return selection

    def overview(self, subjects: Sequence[str], most: int) -> list[Passage]:
        """Up to `most` passages that give a view of the whole research, the most telling first.

        Query results and the findings on each of the user's asks take turns. Then so do each subject's best matches
        and samples of the user's material.
        """
        user_material = [passage for passage in self.passages if not self.is_from_web(passage)]
        results = [passage for passage in user_material if passage.result]
        asks = sorted({finding.ask for passage in self.passages for finding in passage.findings})
        selection = _in_turns(results, *(self.findings_on([ask]) for ask in asks))
        selection += _in_turns(*(self.best_matches(subject, most) for subject in subjects), _samples(user_material))
        return _distinct(selection)[:most]

    def findings_on(self, asks: Collection[int]) -> list[Passage]:
        """The passages that have a finding on any of these asks, the weightiest first. Ask 0 is the topic itself."""

        def weight(passage: Passage) -> int:
            return max((finding.importance for finding in passage.findings if finding.ask in asks), default=0)

        return sorted(filter(weight, self.passages), key=weight, reverse=True)

    def quoted_passages(self, quotes: Iterable[Quotation]) -> list[Passage]:
        """The passages that these quotations were taken from."""
        passages = []
        for quote in quotes:
            passages += [passage for passage in self.passages if _is_quoted(passage, quote)]
        return _distinct(passages)

    def best_matches(self, subject: str, count: int) -> list[Passage]:
        """The user's material counts for more than the web's, and so does a passage in which something was found."""
        if not self.passages:
            return []
        scores = self._index.scores(subject)

        def weighted_score(position: int) -> float:
            passage = self.passages[position]
            weight = 1 if self.is_from_web(passage) else _USER_MATERIAL_WEIGHT
            return scores[position] * weight * (1 + _WEIGHT_OF_IMPORTANCE * passage.importance)

        positions = sorted(range(len(self.passages)), key=weighted_score, reverse=True)
        return [self.passages[position] for position in positions[:count]]

    @cached_property
    def _index(self) -> Index:
        return Index([self._searchable_text(passage) for passage in self.passages])

    def _searchable_text(self, passage: Passage) -> str:
        # A web page's title says what its passages are about. A file's name would match all of a long file alike.
        title = passage.title if self.is_from_web(passage) else ""
        statements = [finding.statement for finding in passage.findings]
        return join_nonempty(title, passage.place, passage.section, passage.text, *statements)

    def is_from_web(self, passage: Passage) -> bool:
        return passage.source != NO_SOURCE and bool(self.sources[passage.source - 1].url)


def _as_user_picture(illustration: Illustration, file_name: str) -> UserPicture:
    file_stem, _dot, _suffix = file_name.rpartition(".")
    alt = illustration.caption if illustration.caption else _WORD_SEPARATORS.sub(" ", file_stem)
    if illustration.loose:
        picture = Picture(file=illustration.file, alt=alt, whole=illustration.drawing)
    else:
        # A picture within a document is likely to be a figure, which must not be cropped.
        credit = join_nonempty(file_name, illustration.place, by=", ")
        picture = Picture(file=illustration.file, alt=alt, credit=credit, whole=True)
    return UserPicture(picture=picture, loose=illustration.loose, file_name=file_name, place=illustration.place)


def _in_turns(*rankings: list[Passage]) -> list[Passage]:
    return [passage for turn in zip_longest(*rankings) for passage in turn if passage is not None]


def _samples(passages: list[Passage]) -> list[Passage]:
    if not passages:
        return []
    return [passages[int(position * len(passages))] for position in _SAMPLE_POSITIONS]


def _is_quoted(passage: Passage, quote: Quotation) -> bool:
    if passage.source != quote.source or passage.place != quote.place:
        return False
    return quote.text.strip("…") in one_line(passage.text)


def _distinct(passages: Iterable[Passage]) -> list[Passage]:
    passage_by_text = {passage.text: passage for passage in passages}
    return list(passage_by_text.values())
