"""A user's saved templates, and finding a template by its path or its name."""

import re
from collections.abc import Mapping
from pathlib import Path

from pptgraph.errors import InputError, NotFound
from pptgraph.files import File, load_file
from pptgraph.i18n import Phrase
from pptgraph.planning.options import StoredTemplate
from pptgraph.runtime.saved_names import is_usable_name, saved_name, shown_name
from pptgraph.storage.blobs import Blobs
from pptgraph.storage.key_value import KeyValueStore
from pptgraph.templates.prepared import PreparedTemplate
from pptgraph.themes.builtin import THEMES

_PATH_CHARACTERS = set("./\\")
_MAX_FILE_STEM_LENGTH = 50
_MAX_PATH_LENGTH = 200


def prepare_template(file: File, chosen_layouts: Mapping[str, str] | None = None) -> PreparedTemplate:
    """Read a .pptx or .potx as a template. `chosen_layouts` gives a layout's name or number for some of the roles."""
    from pptgraph.templates.reading import read_template  # python-pptx is slow to import

    return read_template(file, chosen_layouts)


def store_with_thread(template: PreparedTemplate, blobs: Blobs) -> StoredTemplate:
    """A thread keeps its own copy, so that its deck outlives a saved template that is replaced or removed."""
    key = blobs.save(template.data)
    return StoredTemplate(name=template.name, key=key, layouts=template.layouts, layout_summary=template.layout_summary)


class TemplateLibrary:
    """One owner's saved templates. Their names are matched whatever their case."""

    def __init__(self, saved: KeyValueStore) -> None:
        self._saved = saved

    def add(self, name: str, template: PreparedTemplate) -> None:
        """Save the template, in place of any of the same name. Raises InputError for a bad name."""
        if not is_usable_name(name):
            raise InputError(
                Phrase(
                    "Bad template name {name!r}: use up to 64 letters, digits, spaces, - and _; not a theme's.",
                    name=shown_name(name),
                )
            )
        self._saved.remove(saved_name(self._saved, name))
        self._saved.put(name, template.facts, template.data)

    def add_file(self, file: File) -> str:
        """Save the file under a name that is made from its own, and return that name."""
        stem = re.sub(r"[^\w-]+", " ", Path(file.name).stem)
        name = stem[:_MAX_FILE_STEM_LENGTH].strip(" -") or "template"
        if name.lower() in THEMES:
            name += " template"
        self.add(name, prepare_template(file))
        return name

    def all(self) -> list[PreparedTemplate]:
        """Every saved template, without its file."""
        return [PreparedTemplate(name, b"", **facts) for name, facts in self._saved.all().items()]

    def get(self, name: str) -> PreparedTemplate | None:
        name = saved_name(self._saved, name)
        entry = self._saved.get(name)
        if entry is None:
            return None
        facts, data = entry
        return PreparedTemplate(name, data, **facts)

    def remove(self, name: str) -> None:
        """Raises InputError if there is no such template."""
        if not self._saved.remove(saved_name(self._saved, name)):
            raise NotFound(
                Phrase(
                    "There is no saved template {name!r}. `pptgraph template list` shows those there are.",
                    name=shown_name(name),
                )
            )

    def find(self, name_or_path: str) -> PreparedTemplate:
        """The saved template of this name, or else the file at this path. Raises InputError if there is neither."""
        if template := self.get(name_or_path):
            return template
        looks_like_a_path = bool(_PATH_CHARACTERS & set(name_or_path))
        if not looks_like_a_path and not Path(name_or_path[:_MAX_PATH_LENGTH]).exists():
            raise InputError(
                Phrase(
                    "There is no file or saved template {name!r}. `pptgraph template list` shows the saved ones.",
                    name=shown_name(name_or_path),
                )
            )
        return prepare_template(load_file(Path(name_or_path)))
