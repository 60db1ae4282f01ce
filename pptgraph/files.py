"""A user's files: read within the limits, and written whole or not at all.

A function that is given only bytes does not know the file's name, so its errors say "it is damaged" or the like.
Call it inside `naming_file_in_errors`, which puts the name in front.
"""

import io
import tempfile
import threading
import uuid
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from pptgraph import limits
from pptgraph.errors import InputError
from pptgraph.i18n import Phrase, Translatable

PDFIUM = threading.Lock()
"""Hold this lock for every use of PDFium, which is not thread-safe."""

PASSWORD_PROTECTED = Phrase("it is protected by a password: save a copy without one")

# Office uses this container for its old formats (.doc, .xls, .ppt), and for a new file that has a password.
_COMPOUND_FILE_SIGNATURE = bytes.fromhex("d0cf11e0a1b11ae1")
_ENCRYPTED_STREAM_NAME = "EncryptedPackage".encode("utf-16-le")


class File(NamedTuple):
    """A file in memory. `name` has no folder, and its suffix gives the file's type."""

    name: str
    data: bytes


def check_writable(path: Path, suffixes: tuple[str, ...], inputs: Iterable[object] = ()) -> None:
    """Refuse an output path before any work is done for it.

    Raises InputError if the path cannot be written, is one of `inputs`, or ends in none of `suffixes`.
    An input that is not the path of an existing file is ignored.
    """
    _check_folder_is_writable(path)
    if any(_is_same_file(path, source) for source in inputs if source):
        raise _cannot_write(path, Phrase("the deck is made from that file. Choose another name"))
    if path.suffix.lower() not in suffixes:
        raise _cannot_write(path, Phrase("its name must end in {suffixes}", suffixes=_any_of(suffixes)))


def _any_of(choices: tuple[str, ...]) -> Phrase | str:
    first, *others = choices
    if not others:
        return first
    return Phrase("{first} or {second}", first=first, second=_any_of(tuple(others)))


def _check_folder_is_writable(path: Path) -> None:
    try:
        if path.is_dir():
            raise _cannot_write(path, Phrase("it is a folder"))
        nearest_folder = next(parent for parent in path.absolute().parents if parent.exists())
        tempfile.TemporaryFile(dir=nearest_folder).close()
    except OSError as error:
        raise _cannot_write(path, error.strerror) from None


def _is_same_file(path: Path, source: object) -> bool:
    try:
        return path.samefile(Path(str(source)).expanduser())
    except (OSError, ValueError, RuntimeError):
        return False


def write_file(path: Path, data: bytes, mode: int = 0o666) -> None:
    """Write the file with the permissions `mode`, and make its folders.

    Raises InputError if that fails. A file that was already at the path is then unchanged.
    """
    partial = path.with_name(f".{uuid.uuid4().hex}.part")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        partial.touch(mode)
        partial.write_bytes(data)
        partial.replace(path)
    except OSError as error:
        with suppress(OSError):
            partial.unlink()
        raise _cannot_write(path, error.strerror) from None


def _cannot_write(path: Path, reason: Phrase | str | None) -> InputError:
    return InputError(Phrase("Cannot write {path}: {reason}.", path=path, reason=reason))


def read_file(path: Path, megabytes: int = limits.FILE_MEGABYTES) -> bytes:
    """Return the file's bytes. Raises InputError if it cannot be read, is not a regular file, or is too large."""
    try:
        if path.exists() and not path.is_file():
            raise _cannot_read(path, Phrase("it is not a file"))
        limits.check_file_size(path.name, path.stat().st_size, megabytes)
        return path.read_bytes()
    except OSError as error:
        raise _cannot_read(path, error.strerror) from None
    except ValueError as error:  # The path has a character that no file name can have.
        raise _cannot_read(path, str(error)) from None


def _cannot_read(path: Path, reason: Phrase | str | None) -> InputError:
    return InputError(Phrase("Cannot read {path}: {reason}.", path=path, reason=reason))


def load_file(path: Path) -> File:
    """Read the file at a path that the user typed, which may begin with `~`. Raises InputError as `read_file` does."""
    return File(path.name, read_file(path.expanduser()))


def decode_text(data: bytes) -> str:
    """Decode a text file, whatever its encoding. Raises InputError if the bytes are not text."""
    import chardet  # slow to import

    encoding = chardet.detect(
        data,
        encoding_era=chardet.EncodingEra.MODERN_WEB,  # A short table could otherwise pass for a DOS code page.
        max_bytes=limits.FILE_BYTES,  # The first character that is not ASCII may come late.
        prefer_superset=True,
    )["encoding"]
    if encoding is not None:
        with suppress(UnicodeDecodeError):
            return data.decode(encoding)
    raise InputError(Phrase("it is not text in an encoding that can be read: save it as UTF-8"))


def open_office_package(data: bytes, suffix: str) -> zipfile.ZipFile:
    """Open a .docx, .pptx or .xlsx file as the archive that it is. `suffix` says which of them is expected.

    Raises InputError if the file has a password, is in the old format, is damaged, or unpacks to more than the limit.
    """
    if data.startswith(_COMPOUND_FILE_SIGNATURE):
        if _ENCRYPTED_STREAM_NAME in data:
            raise InputError(PASSWORD_PROTECTED)
        raise old_format_error(suffix)
    with reporting_damage(suffix):
        package = zipfile.ZipFile(io.BytesIO(data))
    limits.check_unpacked_size(sum(member.file_size for member in package.infolist()))
    return package


def old_format_error(new_suffix: str) -> InputError:
    """Return the error for a .doc, .xls or .ppt file, which asks the user to save it as `new_suffix`."""
    return InputError(Phrase("it is in the old Office format: open it and save it as {suffix}", suffix=new_suffix))


@contextmanager
def reporting_damage(suffix: str) -> Iterator[None]:
    """Turn any unexpected error into an InputError which says that the file is damaged.

    The libraries that read documents fail on a damaged one with errors of every class.
    """
    try:
        yield
    except InputError:
        raise
    except Exception as error:
        raise InputError(
            Phrase("it is damaged, or not a {suffix} file: open it and save it again as {suffix}", suffix=suffix)
        ) from error


@contextmanager
def naming_file_in_errors(name: str) -> Iterator[None]:
    """Put the file's name before the message of any InputError, as in "report.pdf: it is empty."."""
    try:
        yield
    except InputError as error:
        raise InputError(Phrase("{name}: {problem}.", name=name, problem=_Clause(error))) from None


@dataclass(frozen=True)
class _Clause:
    """A message without its full stop, so that it can end another sentence."""

    message: Translatable

    def in_language(self, language: str) -> str:
        return self.message.in_language(language).rstrip(".。")
