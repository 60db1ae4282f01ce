"""A user's saved brands."""

from pptgraph.errors import InputError, NotFound
from pptgraph.i18n import Phrase
from pptgraph.parts import Picture
from pptgraph.pictures import as_data_uri, from_data_uri
from pptgraph.runtime.saved_names import is_usable_name, saved_name, shown_name
from pptgraph.storage.blobs import Blobs
from pptgraph.storage.key_value import KeyValueStore
from pptgraph.themes.design import Brand


def with_logo_stored(brand: Brand, blobs: Blobs) -> Brand:
    """A thread keeps its own copy of the logo, so that its deck outlives a saved brand that is changed or removed."""
    if brand.logo is None or not brand.logo.file.startswith("data:"):
        return brand
    return brand.copy_with(logo=brand.logo.copy_with(file=blobs.save(from_data_uri(brand.logo.file))))


class BrandLibrary:
    """One owner's saved brands. Their names are matched whatever their case, and their logos are `data:` URIs."""

    def __init__(self, saved: KeyValueStore) -> None:
        self._saved = saved

    def add(self, name: str, brand: Brand) -> None:
        """Save the brand, in place of any of the same name. Raises InputError for a bad name or an empty brand."""
        if not is_usable_name(name):
            raise InputError(
                Phrase(
                    "Bad brand name {name!r}: use up to 64 letters, digits, spaces, - and _; not a theme's.",
                    name=shown_name(name),
                )
            )
        if brand.or_none() is None:
            raise InputError(Phrase("A brand needs a colour, a logo, a font or a footer."))
        facts = brand.model_dump(exclude={"logo": {"file"}})
        self._saved.remove(saved_name(self._saved, name))
        self._saved.put(name, facts, from_data_uri(brand.logo.file) if brand.logo else b"")

    def names(self) -> list[str]:
        return list(self._saved.all())

    def get(self, name: str) -> Brand | None:
        entry = self._saved.get(saved_name(self._saved, name))
        if entry is None:
            return None
        facts, data = entry
        logo = Picture(**facts["logo"], file=as_data_uri(data)) if facts["logo"] else None
        return Brand.model_validate({**facts, "logo": logo})

    def find(self, name: str) -> Brand:
        """Raises InputError if there is no such brand."""
        brand = self.get(name)
        if brand is None:
            raise _no_such_brand(name)
        return brand

    def remove(self, name: str) -> None:
        """Raises InputError if there is no such brand."""
        if not self._saved.remove(saved_name(self._saved, name)):
            raise _no_such_brand(name)


def _no_such_brand(name: str) -> NotFound:
    return NotFound(
        Phrase("There is no saved brand {name!r}. `pptgraph brand list` shows those there are.", name=shown_name(name))
    )
