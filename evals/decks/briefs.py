"""A brief: what a user asks for, the files that they attach, and what a good deck for it contains."""

from pathlib import Path

import yaml
from pydantic import BaseModel, Field

from pptgraph.errors import InputError

OUR_BRIEFS = Path(__file__).parent.parent / "briefs"
_FILE_NAME = "brief.yaml"


class Brief(BaseModel, extra="forbid"):
    """A folder's `brief.yaml`. Every other file in the folder is attached to the request."""

    folder: Path
    request: str
    items: list[str] = Field(min_length=1)
    """Each is a yes or a no, and can be told from the slides and their notes."""

    @property
    def name(self) -> str:
        return self.folder.name

    @property
    def files(self) -> list[Path]:
        return sorted(path for path in self.folder.iterdir() if path.name != _FILE_NAME)


def load_briefs(folder: Path, names: list[str]) -> list[Brief]:
    """The named briefs of the folder, or all of them. Raises InputError for a name that it does not have."""
    paths = {path.parent.name: path for path in sorted(folder.glob(f"*/{_FILE_NAME}"))}
    if not paths:
        raise InputError(f"No folder in {folder} has a {_FILE_NAME}.")
    if unknown := [name for name in names if name not in paths]:
        raise InputError(f"There is no brief {unknown[0]}. Choose from: {', '.join(paths)}.")
    return [_read(paths[name]) for name in names or paths]


def _read(path: Path) -> Brief:
    return Brief(folder=path.parent, **yaml.safe_load(path.read_text(encoding="utf-8")))
