"""The names by which a user or the model can ask for a slide, and what each is called when it is shown to the user."""

from pptgraph.blocks.catalogue import BLOCKS, FORMS, form_named
from pptgraph.i18n import Phrase

_STRUCTURAL_NAMES = {
    "cover": Phrase("cover"),
    "agenda": Phrase("agenda"),
    "section": Phrase("section"),
    "closing": Phrase("conclusion"),
    "sources": Phrase("sources"),
}
# A slide's kind is that of its main block. A form, such as "waterfall", names a kind more exactly.
CONTENT_NAMES = {name: form_named(name).choice.label for name in FORMS | BLOCKS}
CONTENT_NAMES["full_picture"] = Phrase("full picture")
KIND_NAMES = _STRUCTURAL_NAMES | CONTENT_NAMES
# What any slide is called, including one of the kind that cannot be asked for.
SHOWN_NAMES = KIND_NAMES | {"imported": Phrase("imported")}
