"""The files of one box, as they are stored, and the route by which `uploads.js` adds one."""

from contextlib import suppress
from typing import Literal

from pydantic import BaseModel, Field, ValidationError

from pptgraph import limits
from pptgraph.errors import InputError
from pptgraph.files import File
from pptgraph.i18n import Phrase
from pptgraph.storage.drafts import Draft, Drafts
from pptgraph.text import Line, truncate
from pptgraph.ui import routes

UPLOAD_PATH = "drafts/files"

_MAX_NAME_LENGTH = 255
# Refused files are listed too, with their reasons.
_MAX_LISTED = 2 * limits.FILES
_TOO_MANY = Phrase("At most {limit} files can be sent together.", limit=limits.FILES)


class Attached(BaseModel):
    name: str
    size: int
    status: Literal["reading", "ready", "refused"] = "reading"
    problem: str = ""
    tokens: int = 0
    """The length of what it has to read."""

    def refused(self, problem: str) -> "Attached":
        return self.model_copy(update={"status": "refused", "problem": problem})


class StoredFiles:
    def __init__(self, drafts: Drafts, box: str) -> None:
        self._drafts = drafts
        self._prefix = f"{box}/file/"

    def all(self) -> dict[str, Attached]:
        """The files by their ids, in the order in which they came. One whose entry is damaged is left out."""
        files = {}
        for file_id, value in self._drafts.values(self._prefix).items():
            with suppress(ValidationError):
                files[file_id] = Attached.model_validate(value)
        return files

    def add(self, file_id: str, file: Attached, data: bytes = b"") -> None:
        self._drafts.add(self._prefix + file_id, Draft(file.model_dump(), revision=""), data)

    def update(self, file_id: str, file: Attached) -> None:
        self._drafts.replace(self._prefix + file_id, Draft(file.model_dump(), revision=""))

    def load(self, file_id: str, file: Attached) -> File:
        data = self._drafts.data(self._prefix + file_id)
        if data is None:
            raise InputError(Phrase("The saved copy of {name} is damaged: add it again.", name=file.name))
        return File(file.name, data)

    def remove(self, file_id: str) -> None:
        self._drafts.erase(self._prefix + file_id)


class _Upload(BaseModel):
    thread: str
    box: str = Field(pattern="^[a-z-]{1,32}$")
    single: bool
    id: str = Field(pattern="^[0-9a-f]{16}$")
    name: Line
    size: int = Field(ge=0, lt=2**53)


def _receive(call: routes.Call) -> None:
    """Store the body as a file. One that is over a limit is listed with its reason, and one that comes again is not."""
    try:
        upload = _Upload.model_validate(dict(call.query))
    except ValidationError:
        raise InputError(Phrase("The page sent something that cannot be read. Reload it.")) from None
    runs, owner = call.visit.runs, call.visit.owner
    if upload.thread:
        runs.thread(owner, upload.thread)  # It raises unless the thread is the visitor's.
    box = StoredFiles(runs.store.drafts(owner.name, upload.thread), upload.box)
    others = box.all()
    if upload.id in others:
        return
    if len(others) >= _MAX_LISTED:
        raise InputError(_TOO_MANY)
    file = Attached(name=truncate(upload.name, _MAX_NAME_LENGTH), size=upload.size)
    try:
        limits.check_file_size(file.name, file.size)
        if len([other for other in others.values() if other.status != "refused"]) >= limits.FILES:
            raise InputError(_TOO_MANY)
        box.add(upload.id, file, call.body)
    except InputError as error:
        box.add(upload.id, file.refused(error.in_language(call.language)))
    if upload.single:
        for other_id in others:
            box.remove(other_id)


ROUTES = [routes.post(UPLOAD_PATH, _receive)]
