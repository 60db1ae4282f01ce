"""A box for files, which are stored as they arrive and examined at once. `uploads.js` sends them, in pieces."""

import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import suppress
from typing import Literal

import streamlit as st
from pydantic import Base64Bytes, BaseModel, Field, TypeAdapter, ValidationError

from pptgraph import limits
from pptgraph.errors import InputError, PptgraphError
from pptgraph.files import File
from pptgraph.i18n import Phrase
from pptgraph.storage.drafts import Draft
from pptgraph.text import Line, truncate
from pptgraph.ui.drafts.component import key_for, mount, sent_by
from pptgraph.ui.drafts.synced import CHANGED_ELSEWHERE
from pptgraph.ui.text import browser_language, localize
from pptgraph.ui.visit import Visit

Examiner = Callable[[File], int | None]
"""Raises InputError for a file that cannot be used. It may return how many tokens the file has to read."""

_ID_PATTERN = "^[0-9a-f]{16}$"
_MAX_NAME_LENGTH = 255
_MAX_LISTED = 2 * limits.FILES
# A file that is examined within this time is never shown as being read.
_PATIENCE_SECONDS = 0.3

# A run of the page is cut short by the next keystroke, and reading a long report must not be.
_examiners = ThreadPoolExecutor(max_workers=2, thread_name_prefix="examine")
_examinations: dict[str, Future[None]] = {}
_examinations_lock = threading.Lock()


class Attached(BaseModel):
    name: str
    size: int
    status: Literal["reading", "ready", "refused"] = "reading"
    problem: str = ""
    tokens: int = 0


class _Piece(BaseModel):
    id: str = Field(pattern=_ID_PATTERN)
    name: Line
    size: int = Field(ge=0)
    offset: int
    data: Base64Bytes


class _Removal(BaseModel):
    remove: str = Field(pattern=_ID_PATTERN)


_REQUEST = TypeAdapter[_Piece | _Removal](_Piece | _Removal)


class FileBox:
    """One box's files, for one run of the page. In a box that is `single`, a new file takes the old one's place."""

    def __init__(self, visit: Visit, name: str, examine: Examiner, thread_id: str = "", single: bool = False) -> None:
        self._drafts = visit.runs.store.drafts(visit.owner.name, thread_id)
        self._prefix = f"{name}/file/"
        self._examine = examine
        self._is_single = single
        self._key = key_for(self._drafts, self._prefix)
        # The bytes so far of the file that is arriving, by its id; and the ids of the files that the tab was shown.
        self._arriving: dict[str, bytearray] = st.session_state.setdefault(f"{self._key}-arriving", {})
        self._seen_ids: set[str] | None = st.session_state.get(f"{self._key}-seen")
        self._finished_ids: list[str] = st.session_state.setdefault(f"{self._key}-finished", [])
        self._take(sent_by(self._key, "request"))
        self._examine_new_files()

    @property
    def attached(self) -> dict[str, Attached]:
        """The files by their ids, in the order in which they came. One whose entry is damaged is left out."""
        files = {}
        for file_id, value in self._drafts.values(self._prefix).items():
            with suppress(ValidationError):
                files[file_id] = Attached.model_validate(value)
        return files

    def ready(self) -> list[File]:
        """Return the files that have been examined and can be used."""
        return [self._load(file_id, file) for file_id, file in self.attached.items() if file.status == "ready"]

    def confirmed(self) -> list[File]:
        """Return the files, to be sent. Raises InputError if one was refused, or if this tab was showing others."""
        attached = self.attached
        if self._seen_ids is not None and self._seen_ids != set(attached):
            raise InputError(CHANGED_ELSEWHERE)
        if refused := [file.name for file in attached.values() if file.status == "refused"]:
            raise InputError(Phrase("First remove what cannot be used: {names}", names=", ".join(refused)))
        return [self._load(file_id, file) for file_id, file in attached.items()]

    def clear(self) -> None:
        self._drafts.erase(self._prefix)

    def show(self, label: Phrase, hint: str = "") -> None:
        attached = self.attached
        sent = mount(
            "files",
            self._key,
            label=localize(label),
            hint=hint,
            isSingle=self._is_single,
            mostBytes=limits.FILE_BYTES,
            files=[{"id": file_id, **file.model_dump()} for file_id, file in attached.items()],
            received={file_id: len(data) for file_id, data in self._arriving.items()},
            finished=self._finished_ids[-_MAX_LISTED:],
            words={
                "remove": localize(Phrase("Remove")),
                "reading": localize(Phrase("Reading…")),
                "unreadable": localize(Phrase("The browser could not read this file.")),
            },
        )
        st.session_state[f"{self._key}-seen"] = set(attached)
        self._take(sent.get("request"))

    def _take(self, sent: object) -> None:
        """A request may come twice, and is then done once."""
        try:
            request = _REQUEST.validate_python(sent)
        except ValidationError:
            return
        if isinstance(request, _Removal):
            self._drafts.erase(self._prefix + request.remove)
        elif request.id not in self._finished_ids:
            self._receive(request)

    def _receive(self, piece: _Piece) -> None:
        file = Attached(name=truncate(piece.name, _MAX_NAME_LENGTH), size=piece.size)
        if piece.id not in self._arriving:
            self._arriving.clear()
        data = self._arriving.setdefault(piece.id, bytearray())
        try:
            limits.check_file_size(file.name, file.size)
            if piece.offset == len(data):
                data += piece.data[: file.size - len(data)]
            if len(data) < file.size:
                return
            self._add(piece.id, file, bytes(data))
        except InputError as error:
            if len(self.attached) < _MAX_LISTED:
                self._add(piece.id, _refused(file, localize(error)))
        self._finished_ids.append(piece.id)
        self._arriving.clear()

    def _add(self, file_id: str, file: Attached, data: bytes = b"") -> None:
        others = {other_id: other for other_id, other in self.attached.items() if other_id != file_id}
        usable_count = len([other for other in others.values() if other.status != "refused"])
        if file.status != "refused" and usable_count >= limits.FILES:
            raise InputError(Phrase("At most {limit} files can be sent together.", limit=limits.FILES))
        self._drafts.add(self._prefix + file_id, Draft(file.model_dump(), revision=""), data)
        if self._is_single:
            for other_id in others:
                self._drafts.erase(self._prefix + other_id)

    def _load(self, file_id: str, file: Attached) -> File:
        data = self._drafts.data(self._prefix + file_id)
        if data is None:
            raise InputError(Phrase("The saved copy of {name} is damaged: add it again.", name=file.name))
        return File(file.name, data)

    def _examine_new_files(self) -> None:
        """That includes any whose examination a restart has cut short."""
        language = browser_language()
        begun = []
        with _examinations_lock:
            for name in [name for name, examination in _examinations.items() if examination.done()]:
                del _examinations[name]
            for file_id, file in self.attached.items():
                if file.status == "reading" and self._key + file_id not in _examinations:
                    begun.append(_examiners.submit(self._record_verdict, file_id, file, language))
                    _examinations[self._key + file_id] = begun[-1]
        wait(begun, _PATIENCE_SECONDS)

    def _record_verdict(self, file_id: str, file: Attached, language: str) -> None:
        """Whatever goes wrong, the file does not stay as being read."""
        verdict = _refused(file, Phrase("This file could not be read.").in_language(language))
        try:
            tokens = self._examine(self._load(file_id, file))
            verdict = file.model_copy(update={"status": "ready", "tokens": tokens or 0})
        except PptgraphError as error:
            verdict = _refused(file, error.in_language(language))
        finally:
            self._drafts.replace(self._prefix + file_id, Draft(verdict.model_dump(), revision=""))


def _refused(file: Attached, problem: str) -> Attached:
    return file.model_copy(update={"status": "refused", "problem": problem})
