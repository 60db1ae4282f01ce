"""Writing a user's file: whole or not at all."""

import tempfile
import uuid
from contextlib import suppress
from pathlib import Path

from pptgraph.errors import InputError


def check_writable(path: Path, suffixes: tuple[str, ...]) -> None:
    """Refuse now, before any work, an output path that would fail afterwards."""
    try:
        if path.is_dir():
            raise InputError(f"Cannot write {path}: it is a folder.")
        folder = next(parent for parent in path.absolute().parents if parent.exists())
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}.") from None
    if path.suffix.lower() not in suffixes:
        raise InputError(f"Cannot write {path}: its name must end in {' or '.join(suffixes)}.")


def write_file(path: Path, data: bytes) -> None:
    partial = path.with_name(f".{uuid.uuid4().hex}.part")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        partial.write_bytes(data)
        partial.replace(path)
    except OSError as error:
        with suppress(OSError):
            partial.unlink()
        raise InputError(f"Cannot write {path}: {error.strerror}.") from None
