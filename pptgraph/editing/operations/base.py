"""What every edit operation is."""

from abc import abstractmethod

from pptgraph.editing.editor import Editor
from pptgraph.models import FrozenModel


class Operation(FrozenModel):
    """One change to a deck.

    A subclass has an `op` field, a Literal that names it. Its docstring and its fields' descriptions go into the prompt
    as they stand, so they are written for the model and kept short.
    """

    @abstractmethod
    def apply(self, editor: Editor) -> None:
        """Make the change, with no model call. Raises UnclearChange if it cannot be made, and then none is."""

    @property
    def typed_texts(self) -> list[str]:
        """What the user has typed into it, if they gave it directly. Its figures need no source."""
        return [value for name, value in self if name != "op" and isinstance(value, str)]

    def repeats(self, earlier: "Operation") -> bool:
        """Whether this only says again what an earlier operation of the same reply said, as small models do."""
        return self == earlier
