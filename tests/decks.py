"""Asking for a deck, and reading back what a user would see."""

import io
import re
import threading
import zipfile

from pptx import Presentation

VAGUE_ZH = "帮我生成一份关于人工智能的PPT"
ANSWER_ZH = "10页，商务风，给管理层看"
FULL_EN = "12 slides on solid-state batteries for investors, dark style"
SHORT_EN = "6 slides on tea for nurses, minimal style"


def thread(name="t1"):
    return {"configurable": {"thread_id": name}}


def message(text, **options):
    return {"messages": [{"role": "user", "content": text}], **({"options": options} if options else {})}


def opened(source):
    return Presentation(io.BytesIO(source) if isinstance(source, bytes) else str(source))


def text_of(slide):
    return "\n".join("".join(p.xpath(".//a:t/text()")) for p in slide.element.xpath(".//a:p"))


def notes_of(slide):
    return slide.notes_slide.notes_text_frame.text if slide.has_notes_slide else ""


def titles(source):
    return [slide.shapes.title.text for slide in opened(source).slides]


def pictures_in(source):
    return [shape for slide in opened(source).slides for shape in slide.shapes if shape.element.tag.endswith("}pic")]


def charts_in(source):
    return [shape.chart for slide in opened(source).slides for shape in slide.shapes if shape.has_chart]


def contents(source):
    """Each slide's words, notes and pictures, without its number."""
    return [
        (
            slide.element.xpath(".//a:r/a:t/text()"),
            notes_of(slide),
            [shape.image.sha1 for shape in slide.shapes if shape.element.tag.endswith("}pic")],
        )
        for slide in opened(source).slides
    ]


def parts(data, pattern=r".*\.(xml|rels)"):
    with zipfile.ZipFile(io.BytesIO(data)) as package:
        return {name: package.read(name) for name in package.namelist() if re.fullmatch(pattern, name)}


def assert_whole(source, count):
    slides = opened(source).slides
    assert len(slides) == count
    for slide in slides:
        assert slide.shapes.title.text and notes_of(slide)
        assert all(own.text_frame.text for own in slide.placeholders if own.has_text_frame)


class Gate:
    """Lets the first `free` calls of a name through the stand-in, and holds the later ones until it is opened."""

    def __init__(self, standin, prefix, free=0):
        self._prefix, self._free, self._open, self._lock = prefix, free, threading.Event(), threading.Lock()
        self.held = []
        standin.intercept = self

    def __call__(self, call):
        if call.name.startswith(self._prefix) and not self._open.is_set():
            with self._lock:
                self._free -= 1
                if self._free >= 0:
                    return
                self.held.append(call)
            self._open.wait(120)

    def open(self):
        self._open.set()
