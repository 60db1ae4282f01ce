"""The files that an assistant asks for. None replaces another unless that is asked for too."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

from pydantic import Field

from pptgraph.errors import InputError
from pptgraph.files import check_writable
from pptgraph.i18n import Phrase
from pptgraph.rendering.formats import SUFFIXES

OutputPath = Annotated[str, Field(description="The file to write, best as an absolute path: .pptx, .pdf or .json.")]
Overwrite = Annotated[bool, Field(description="Replace that file if it exists, as when you improve your own deck.")]


def writable_path(output: str, overwrite: bool, inputs: Iterable[object] = ()) -> Path:
    """Raises InputError if it cannot be written, or if it exists and may not be replaced."""
    path = Path(output).expanduser().absolute()
    check_writable(path, SUFFIXES, inputs)
    if os.path.lexists(path) and not overwrite:
        raise InputError(Phrase("{path} exists. Choose another name, or set overwrite to true.", path=path))
    return path
