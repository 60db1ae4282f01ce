"""A box for files, which are stored as they arrive and examined at once. `files.js` is the other side."""

import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from urllib.parse import urlencode

import streamlit as st

from pptgraph import limits
from pptgraph.errors import InputError, PptgraphError
from pptgraph.files import File
from pptgraph.i18n import Phrase
from pptgraph.ui import routes
from pptgraph.ui.drafts.component import key_for, mount, sent_by
from pptgraph.ui.drafts.stored_files import UPLOAD_PATH, Attached, StoredFiles
from pptgraph.ui.drafts.synced import CHANGED_ELSEWHERE
from pptgraph.ui.text import browser_language, localize
from pptgraph.ui.visit import Visit

Examiner = Callable[[File], int | None]
"""Raises InputError for a file that cannot be used. It may return how many tokens the file has to read."""

# A file that is examined within this time is never shown as being read.
_PATIENCE_SECONDS = 0.3

# A run of the page is cut short by the next click, and the reading of a long report must not be.
_examiners = ThreadPoolExecutor(max_workers=2, thread_name_prefix="examine")
_examinations: dict[str, Future[None]] = {}
_examinations_lock = threading.Lock()


class FileBox:
    """One box's files, for one run of the page. In a box that is `single`, a new file takes the old one's place."""

    def __init__(self, visit: Visit, name: str, examine: Examiner, thread_id: str = "", single: bool = False) -> None:
        drafts = visit.runs.store.drafts(visit.owner.name, thread_id)
        self._stored = StoredFiles(drafts, name)
        self._examine = examine
        self._is_single = single
        self._upload_url = (
            routes.url(UPLOAD_PATH) + "?" + urlencode({"thread": thread_id, "box": name, "single": single})
        )
        self._key = key_for(drafts, f"{name}/files")
        self._seen_ids: set[str] | None = st.session_state.get(f"{self._key}-seen")
        self._request: dict[str, list[str]] = sent_by(self._key, "request") or {}
        for file_id in self._stored.all().keys() & self._request.get("removed", []):
            self._stored.remove(file_id)
        self._examine_new_files()
        self.attached = self._stored.all()

    def ready(self) -> list[File]:
        """Return the files that have been examined and can be used."""
        return [self._stored.load(file_id, file) for file_id, file in self.attached.items() if file.status == "ready"]

    def confirmed(self) -> list[File]:
        """Return the files, to be sent. Raises InputError if one was refused, or if this tab was showing others."""
        if self._seen_ids is not None and self._seen_ids != set(self.attached):
            raise InputError(CHANGED_ELSEWHERE)
        if refused := [file.name for file in self.attached.values() if file.status == "refused"]:
            raise InputError(Phrase("First remove what cannot be used: {names}", names=", ".join(refused)))
        return [self._stored.load(file_id, file) for file_id, file in self.attached.items()]

    def clear(self) -> None:
        """Erase the files, but not one that has arrived during this run."""
        for file_id in self.attached:
            self._stored.remove(file_id)
        self.attached = {}

    def show(self, label: Phrase, hint: str = "") -> None:
        mount(
            "files",
            self._key,
            label=localize(label),
            hint=hint,
            isSingle=self._is_single,
            uploadUrl=self._upload_url,
            mostBytes=limits.FILE_BYTES,
            files=[{"id": file_id, **file.model_dump()} for file_id, file in self.attached.items()],
            # The uploads that the list takes into account.
            arrived=self._request.get("arrived", []),
            words={
                "remove": localize(Phrase("Remove")),
                "reading": localize(Phrase("Reading…")),
                "failed": localize(Phrase("This file could not be sent. Add it again.")),
            },
        )
        st.session_state[f"{self._key}-seen"] = set(self.attached)

    def _examine_new_files(self) -> None:
        """That includes any whose examination a restart has cut short."""
        language = browser_language()
        begun = []
        with _examinations_lock:
            for name in [name for name, examination in _examinations.items() if examination.done()]:
                del _examinations[name]
            for file_id, file in self._stored.all().items():
                if file.status == "reading" and self._key + file_id not in _examinations:
                    begun.append(_examiners.submit(self._record_verdict, file_id, file, language))
                    _examinations[self._key + file_id] = begun[-1]
        wait(begun, _PATIENCE_SECONDS)

    def _record_verdict(self, file_id: str, file: Attached, language: str) -> None:
        """Whatever goes wrong, the file does not stay as being read."""
        verdict = file.refused(Phrase("This file could not be read.").in_language(language))
        try:
            tokens = self._examine(self._stored.load(file_id, file))
            verdict = file.model_copy(update={"status": "ready", "tokens": tokens or 0})
        except PptgraphError as error:
            verdict = file.refused(error.in_language(language))
        finally:
            self._stored.update(file_id, verdict)
