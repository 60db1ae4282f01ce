"""The stand-in's storylines and outlines."""

import re
import zlib

from tests.standin.requests import in_language_of

# The slides take these blocks in turn, the main one first, so that a long deck has many kinds.
_BLOCKS = (
    "numbers",
    "cards",
    "column points",
    "comparison",
    "flow callout",
    "timeline",
    "table",
    "hero numbered",
    "process",
    "bullets",
    "layers",
    "matrix",
    "bar points callout",
    "numbered",
    "gantt",
    "funnel",
    "tree",
    "quote",
    "cycle",
)
_PICTURE_KINDS = ("picture", "picture", "full_picture")
_ARRANGEMENTS = {"flow": "strip_below", "hero": "hero", "bar": "strip_below"}
_SLIDES_TO_A_PICTURE = 5
# A chapter's first slides take these kinds if there are results of queries to show.
_DATA_KINDS = ("column points", "table")
_SOURCES_TO_A_CHAPTER = 2


def storyline(prompt):
    """A Storyline reply, with as many chapters as are allowed, and its fields in the order that is asked for."""
    words = prompt.words
    count = prompt.most_entries("chapters")
    title = words["title"].format(prompt.line("Topic"))
    fields = {
        "title": title[0].upper() + title[1:],
        "subtitle": words["subtitle"],
        "chapters": [_chapter(prompt, name, index, count) for index, name in enumerate(words["chapters"][:count])],
        "conclusion": words["conclusion"],
    }
    return dict(sorted(fields.items(), key=lambda field: prompt.system.find(f"\n- {field[0]} (")))


def outline(prompt):
    """A ChapterOutline reply."""
    count = int(prompt.line("Slides to outline"))
    number, chapter = re.match(r"(\d+)\. (.*?): ", prompt.line("Your chapter")).groups()
    half = re.match(r"slides (\d+) to \d+ of (\d+)", prompt.line("Your half"))
    first_number, in_the_chapter = map(int, half.groups()) if half else (1, count)
    first_place = (int(number) - 1) * in_the_chapter
    indexes = range(first_number - 1, first_number - 1 + count)
    return {"slides": [_outlined_slide(prompt, chapter, index, first_place + index) for index in indexes]}


def _chapter(prompt, name, index, chapter_count):
    """The sources are dealt out to the chapters in turn."""
    source_numbers = [source.number for source in prompt.sources]
    first_source = index % max(1, len(source_numbers))
    covers = {"covers": prompt.words["shows"]} if "- covers (" in prompt.system else {}
    return {
        "title": name,
        "point": prompt.words["point"].format(name),
        **covers,
        "slides": max(1, int(prompt.line("Content slides to share out")) // chapter_count),
        "asks": list(range(1, len(prompt.lines(r"Ask \d+")) + 1))[index::chapter_count],
        "search": in_language_of(" ".join(source.text for source in prompt.sources), prompt.line("Topic")),
        "sources": source_numbers[first_source::chapter_count][:_SOURCES_TO_A_CHAPTER],
    }


def _outlined_slide(prompt, chapter, index, place):
    """`index` counts the slides of the chapter, and `place` those of the deck."""
    title = _title(prompt, chapter, index, place)
    sources = prompt.sources
    results = [source for source in sources if source.text.startswith("(calculated)")]
    if results and index < len(_DATA_KINDS):
        kind = _DATA_KINDS[index]
        source_numbers = [_in_turn(results, index).number]
    else:
        kind = _kind_at(place, prompt)
        source_numbers = [_in_turn(sources, place).number] if sources else []
    kind, *beside = kind.split()
    scene = prompt.words["scene"].format(prompt.line("Topic"))
    return {
        "title": title,
        "point": prompt.words["shows"],
        "kind": kind if kind in prompt.choices("kind") else "cards",
        "beside": beside,
        "arrangement": _ARRANGEMENTS.get(kind, "main_side") if beside else "single",
        "sources": source_numbers,
        "picture": f"{scene}: {title}" if kind in _PICTURE_KINDS else "",
    }


def _title(prompt, chapter, index, place):
    user_slides = prompt.lines("Given")
    if index < len(user_slides):
        return user_slides[index].partition(" // ")[0]
    return prompt.words["claim"].format(chapter, _in_turn(prompt.words["claims"], place))


def _kind_at(place, prompt):
    """The topic decides where the turns begin, so that decks differ."""
    offset = zlib.crc32(prompt.line("Topic").encode())
    group, place_in_group = divmod(place, _SLIDES_TO_A_PICTURE)
    picture_kind = _in_turn(_PICTURE_KINDS, group + offset)
    if place_in_group == 1 and picture_kind in prompt.choices("kind"):
        return picture_kind
    return _in_turn(_BLOCKS, place + offset)


def _in_turn(choices, turn):
    return choices[turn % len(choices)]
