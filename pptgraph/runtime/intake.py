"""A message's files: read and checked before anything is paid or changed, and then stored with the thread."""

from collections.abc import Sequence
from pathlib import Path

from pptgraph import limits
from pptgraph.errors import InputError
from pptgraph.evidence.document import Document
from pptgraph.evidence.readers import read_document
from pptgraph.files import File, load_file, naming_file_in_errors, reporting_damage
from pptgraph.i18n import Phrase
from pptgraph.pictures import from_data_uri
from pptgraph.planning.options import Attachment, Options
from pptgraph.planning.user_outline import parse_outline
from pptgraph.runtime.brand_library import with_logo_stored
from pptgraph.runtime.looks import with_look_read
from pptgraph.runtime.services import Services
from pptgraph.runtime.template_library import prepare_template, store_with_thread
from pptgraph.storage.blobs import Blobs
from pptgraph.templates.prepared import PreparedTemplate
from pptgraph.text import one_line, truncate

_OPENING_LENGTH = 240
_OPENING_BLOCKS = 8
_PRESENTATIONS = (".pptx", ".ppsx", ".potx")


class BadFilesError(InputError):
    """Several files cannot be used. Its message names each, with its reason."""

    def __init__(self, refusals: Sequence[InputError]) -> None:
        super().__init__(" ".join(map(str, refusals)))
        self._refusals = refusals

    def in_language(self, language: str) -> str:
        return " ".join(refusal.in_language(language) for refusal in self._refusals)


class Intake:
    """Making one reads the look and the files that the options name, and the uploads.

    It raises InputError, naming all that cannot be used. A file's warnings are kept in `language`.
    """

    def __init__(
        self,
        options: Options,
        services: Services,
        owner: str,
        language: str,
        uploads: Sequence[File] = (),
        is_import: bool = False,
        template: PreparedTemplate | None = None,
    ) -> None:
        self._options = with_look_read(options, lambda name: services.brand_library(owner).find(name))
        self._template = template or (
            services.template_library(owner).find(options.template) if isinstance(options.template, str) else None
        )
        file_count = len(options.files) + len(uploads)
        if file_count > limits.FILES:
            raise InputError(
                Phrase("There are {count} files; the limit is {limit}.", count=file_count, limit=limits.FILES)
            )
        if options.outline:
            _check_outline(options.outline)
        given: list[File | Path] = [*(Path(path) for path in options.files if isinstance(path, str)), *uploads]
        self._documents: dict[File, Document] = {}
        if is_import:
            self._documents = _presentation_to_import(list(map(_loaded, given)))
            return
        refusals = []
        for file in dict.fromkeys(given):
            try:
                self._take(_loaded(file), language)
            except InputError as error:
                refusals.append(error)
        if refusals:
            raise refusals[0] if len(refusals) == 1 else BadFilesError(refusals)

    def _take(self, file: File, language: str) -> None:
        if file in self._documents:
            return
        try:
            self._documents[file] = read_document(file, language)
        except InputError:
            if self._template or self._options.template or not can_only_be_a_template(file):
                raise
            self._template = prepare_template(file)

    def store(self, blobs: Blobs) -> Options:
        """Store what was read, and return the options with the stored files in place of their paths."""
        attachments = self._options.attachments
        for file, document in self._documents.items():
            # Sources are told apart by name.
            namesakes = [attachment for attachment in attachments if attachment.name.startswith(document.name)]
            if namesakes:
                document.name += f" ({len(namesakes) + 1})"
            attachments.append(_store_document(document, file, blobs))
        template = store_with_thread(self._template, blobs) if self._template else self._options.template
        brand = self._options.stored_brand
        return self._options.copy_with(
            files=attachments, template=template, brand=with_logo_stored(brand, blobs) if brand else None
        )


def _loaded(file: File | Path) -> File:
    return load_file(file) if isinstance(file, Path) else file


def _presentation_to_import(files: list[File]) -> dict[File, Document]:
    """It is kept as it is, and not read as a source."""
    from pptgraph.imported.checking import check_importable  # python-pptx is slow to import

    if len(files) != 1:
        raise InputError(Phrase("Give exactly one presentation to import."))
    check_importable(files[0])
    return {files[0]: Document(name=files[0].name)}


def can_only_be_a_template(file: File) -> bool:
    """A .potx, or a .pptx that has nothing to read."""
    from pptgraph.evidence.readers import slides  # python-pptx is slow to import

    suffix = Path(file.name).suffix.lower()
    if suffix != ".pptx":
        return suffix == ".potx"
    with naming_file_in_errors(file.name), reporting_damage(suffix):
        return bool(file.data) and slides.read(file.data).is_empty


def _check_outline(text: str) -> None:
    limits.check_message(text, Phrase("The outline"))
    title_count = len(parse_outline(text).slides)
    if not title_count:
        raise InputError(Phrase("The outline has no slide titles: give one a line, or as `##` headings."))
    limits.check_slide_count(title_count, limits.GENERATED_SLIDES)


def _store_document(document: Document, file: File, blobs: Blobs) -> Attachment:
    may_be_a_look = file.name.lower().endswith(_PRESENTATIONS) or any(picture.loose for picture in document.pictures)
    for picture in document.pictures:
        picture.file = blobs.save(from_data_uri(picture.file))
    first_texts = [block.text[:_OPENING_LENGTH] for block in document.blocks[:_OPENING_BLOCKS]]
    table_headers = [sheet.lines(0)[0] for sheet in document.sheets]
    return Attachment(
        name=document.name,
        key=blobs.save(document.model_dump_json().encode()),
        opening=truncate(one_line(" ".join([*first_texts, *table_headers])), _OPENING_LENGTH),
        table_count=len(document.sheets),
        original=blobs.save(file.data) if may_be_a_look else "",
    )
