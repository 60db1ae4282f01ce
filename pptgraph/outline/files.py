"""Reads a deck from a file or a text, together with the pictures that it names."""

import os
from collections.abc import Mapping
from pathlib import Path, PurePosixPath
from urllib.parse import unquote

from pptgraph import limits
from pptgraph.deck.model import Deck, deck_from_json
from pptgraph.errors import InputError
from pptgraph.files import decode_text, naming_file_in_errors, read_file
from pptgraph.i18n import Phrase, Translatable
from pptgraph.outline.decks import deck_from_markdown
from pptgraph.parts import Picture
from pptgraph.pictures import as_data_uri, from_data_uri, is_drawing, normalize_picture
from pptgraph.svg import draw_svg, is_svg

# A folder of this machine; or pictures by their names, or None, with which no file is read.
PictureFolder = Path | Mapping[str, bytes] | None
_OUTLINE_SUFFIXES = (".md", ".markdown", ".txt", "")
# A picture's name may be a whole data: URI, so a warning shows only its start.
_NAME_LENGTH_IN_WARNING = 60


def read_deck(path: Path, language: str = "en") -> tuple[Deck, list[str]]:
    """Return the deck in a Markdown or JSON file, and the warnings about it in `language`.

    Pictures are read from the file's folder. Raises InputError if the file cannot be read or holds no deck.
    """
    suffix = path.suffix.lower()
    is_json = suffix == ".json"
    data = read_file(path, limits.DECK_JSON_MEGABYTES if is_json else limits.FILE_MEGABYTES)
    with naming_file_in_errors(path.name):
        if not is_json and suffix not in _OUTLINE_SUFFIXES:
            raise InputError(Phrase("give a Markdown outline (.md) or deck JSON (.json)"))
        return deck_from_text(decode_text(data), is_json, path.parent, language)


def deck_from_text(text: str, is_json: bool, folder: PictureFolder, language: str = "en") -> tuple[Deck, list[str]]:
    """Return the deck in a Markdown or JSON text, and the warnings about it in `language`.

    Pictures are read from `folder` and embedded in the deck. A picture that cannot be
    read is left out with a warning. Raises InputError if the text holds no deck.
    """
    warnings: list[Phrase] = []

    def load_picture(picture: Picture) -> Picture | None:
        try:
            data = _read_picture(picture.file, folder)
            if is_svg(data):
                data, omissions = draw_svg(data)
                warnings.extend(_partly_drawn_warning(picture, omission) for omission in omissions)
            data = normalize_picture(data)
            # Deck JSON says whether a picture may be cropped. Markdown has no way to say it.
            whole = picture.whole if is_json else is_drawing(data)
        except (InputError, ValueError) as error:
            warnings.append(_left_out_warning(picture, error, language))
            return None
        return picture.copy_with(file=as_data_uri(data), whole=whole)

    if is_json:
        deck = deck_from_json(text).with_pictures(load_picture)
    else:
        deck, slide_warnings = deck_from_markdown(text, load_picture)
        warnings.extend(slide_warnings)
    return deck, [warning.in_language(language) for warning in warnings]


def _read_picture(name: str, folder: PictureFolder) -> bytes:
    if name.startswith("data:"):
        return from_data_uri(name)
    if "://" in name or folder is None:
        raise InputError(Phrase("only a picture in a file beside the outline is used"))
    relative_path = unquote(name).replace("\\", "/")
    if not isinstance(folder, Path):
        if (data := folder.get(PurePosixPath(relative_path).name)) is None:
            raise InputError(Phrase("no picture of that name came with it"))
        return data
    # Slidev serves the folder "public" as the root.
    public_path = folder / "public" / relative_path.lstrip("/")
    is_public = not os.path.lexists(folder / relative_path) and os.path.lexists(public_path)
    return read_file(public_path if is_public else folder / relative_path)


def _partly_drawn_warning(picture: Picture, omission: Phrase) -> Phrase:
    name = picture.file[:_NAME_LENGTH_IN_WARNING]
    return Phrase("The picture {name!r} is drawn without {omission}.", name=name, omission=omission)


def _left_out_warning(picture: Picture, error: Exception, language: str) -> Phrase:
    reason = error.in_language(language) if isinstance(error, Translatable) else str(error)
    return Phrase(
        "The picture {name!r} is left out: {reason}.",
        name=picture.file[:_NAME_LENGTH_IN_WARNING],
        reason=reason.rstrip(".。"),
    )
