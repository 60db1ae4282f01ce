"""A user's files: read within the limits, and written whole or not at all."""

import io
import tempfile
import threading
import uuid
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from pptgraph import limits
from pptgraph.errors import InputError

# PDFium is not thread-safe.
PDFIUM = threading.Lock()
_COMPOUND_FILE = bytes.fromhex("d0cf11e0a1b11ae1")


class File(NamedTuple):
    name: str
    data: bytes


def check_writable(path: Path, suffixes: tuple[str, ...], inputs: Iterable[object] = ()) -> None:
    """Refuse now, before any work, an output path that would fail afterwards, or replace one of the inputs."""
    try:
        if path.is_dir():
            raise InputError(f"Cannot write {path}: it is a folder.")
        folder = next(parent for parent in path.absolute().parents if parent.exists())
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}.") from None
    for own in filter(None, inputs):
        with suppress(OSError, ValueError, RuntimeError):
            if path.samefile(Path(str(own)).expanduser()):
                raise InputError(f"Cannot write {path}: the deck is made from that file. Choose another name.")
    if path.suffix.lower() not in suffixes:
        raise InputError(f"Cannot write {path}: its name must end in {' or '.join(suffixes)}.")


def write_file(path: Path, data: bytes, mode: int = 0o666) -> None:
    partial = path.with_name(f".{uuid.uuid4().hex}.part")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        partial.touch(mode)
        partial.write_bytes(data)
        partial.replace(path)
    except OSError as error:
        with suppress(OSError):
            partial.unlink()
        raise InputError(f"Cannot write {path}: {error.strerror}.") from None


def read_file(path: Path) -> bytes:
    try:
        if path.exists() and not path.is_file():
            raise InputError(f"Cannot read {path}: it is not a file.")
        limits.check_file_size(path.name, path.stat().st_size)
        return path.read_bytes()
    except (OSError, ValueError) as error:
        raise InputError(f"Cannot read {path}: {getattr(error, 'strerror', error)}.") from None


def load_file(path: Path) -> File:
    return File(path.name, read_file(path.expanduser()))


def text_of(data: bytes) -> str:
    from charset_normalizer import from_bytes  # slow to import

    matches = from_bytes(data, cp_isolation=["utf_8", "utf_16", "gb18030", "big5", "cp1252"])
    # The best match comes first, but the library would take a short UTF-8 table with a € for cp1252.
    match = min(matches, key=lambda own: own.encoding != "utf_8", default=None)
    if match is None:
        raise InputError("it is not text in an encoding that can be read: save it as UTF-8")
    return str(match)


def office_package(data: bytes, suffix: str) -> zipfile.ZipFile:
    """A .docx, .pptx or .xlsx as an archive, within the limit."""
    if data.startswith(_COMPOUND_FILE):
        if "EncryptedPackage".encode("utf-16-le") in data:
            raise InputError("it is protected by a password: save a copy without one")
        raise InputError(f"it is in the old Office format: open it and save it as {suffix}")
    with damage(suffix):
        package = zipfile.ZipFile(io.BytesIO(data))
    limits.check_count(sum(own.file_size for own in package.infolist()) >> 20, limits.UNPACKED_MEGABYTES, "MB unpacked")
    return package


@contextmanager
def damage(suffix: str) -> Iterator[None]:
    """The libraries that read documents fail on a damaged one with errors of every class."""
    try:
        yield
    except InputError:
        raise
    except Exception as error:
        raise InputError(f"it is damaged, or not a {suffix} file: open it and save it again as {suffix}") from error


@contextmanager
def naming(name: str) -> Iterator[None]:
    """Puts the file's name before what is wrong with it."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{name}: {str(error).rstrip('.')}.") from None
