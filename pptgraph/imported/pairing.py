"""Which slide of an earlier file each slide of a later one is."""

from collections.abc import Sequence
from dataclasses import dataclass

from pptgraph.imported.appearance import Appearance
from pptgraph.imported.package import OpenedFile

# Two slides with no stamp in common are the same if they share this much of their words.
_LEAST_LIKENESS = 0.5
# One file comes from another if this share of the shorter one's slides are in both.
_LEAST_SHARE_IN_COMMON = 0.4


@dataclass(frozen=True)
class Pairing:
    """The slides of two files. `pairs` leads from a new slide's index to the old one's."""

    new: Sequence[Appearance]
    old: Sequence[Appearance]
    old_file: OpenedFile
    pairs: dict[int, int]
    untouched: set[int]

    @property
    def is_related(self) -> bool:
        """Stamps alone do not tell: decks that were made from one template share those of its slides."""
        alike = sum(self.new[new].likeness(self.old[old]) >= _LEAST_LIKENESS for new, old in self.pairs.items())
        return alike > 0 and len(self.pairs) >= _LEAST_SHARE_IN_COMMON * min(len(self.new), len(self.old))

    @property
    def closeness(self) -> tuple[float, ...]:
        """It is greater for the earlier file that has more in common with the new one."""
        couples = [(self.new[new], self.old[old]) for new, old in self.pairs.items()]
        return (
            len(self.untouched),
            round(sum(new.likeness(old) for new, old in couples), 6),
            sum(new.accent == old.accent for new, old in couples),
            -len(self.old),
            sum(new == old for new, old in self.pairs.items()),
        )

    @property
    def is_exact(self) -> bool:
        """Whether no other file could be closer."""
        count = len(self.new)
        return self.closeness == (count, count, count, -count, count)

    def has_untouched_run(self, new_start: int, old_start: int, length: int) -> bool:
        """Whether this many slides still follow each other, and none of them was changed."""
        steps = range(length)
        return all(
            new_start + step in self.untouched and self.pairs[new_start + step] == old_start + step for step in steps
        )


def pair_slides(new: Sequence[Appearance], old_file: OpenedFile) -> Pairing:
    """Pair the slides, the most alike first. Of a slide and its duplicate, an untouched one is the original."""
    old = [Appearance(part) for part in old_file.slides]
    pairs: dict[int, int] = {}
    untouched = set()

    # Most slides have all their words still. That leaves few to compare each with each.
    places_by_words: dict[frozenset[str], list[int]] = {}
    for place, slide in enumerate(old):
        places_by_words.setdefault(slide.words, []).append(place)
    for new_place, slide in enumerate(new):
        places = places_by_words.get(slide.words, [])
        for old_place in sorted(places, key=lambda place: not old[place].stamps & slide.stamps):
            if slide.is_untouched_copy_of(old[old_place]):
                pairs[new_place] = old_place
                untouched.add(new_place)
                places.remove(old_place)
                break

    free = set(range(len(old))) - set(pairs.values())
    candidates = []
    for new_place in set(range(len(new))) - set(pairs):
        for old_place in free:
            likeness = new[new_place].likeness(old[old_place])
            has_stamp = bool(new[new_place].stamps & old[old_place].stamps)
            if has_stamp or likeness >= _LEAST_LIKENESS:
                strength = likeness + (_LEAST_LIKENESS if has_stamp else 0)
                candidates.append((-strength, abs(new_place - old_place), new_place, old_place))
    for _, _, new_place, old_place in sorted(candidates):
        if new_place not in pairs and old_place in free:
            pairs[new_place] = old_place
            free.remove(old_place)
            if new[new_place].is_untouched_copy_of(old[old_place]):
                untouched.add(new_place)
    return Pairing(new, old, old_file, pairs, untouched)
