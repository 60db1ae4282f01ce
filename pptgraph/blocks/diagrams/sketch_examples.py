"""The sketch that the tests and the gallery draw."""

from pptgraph.blocks.diagrams.sketch_parts import SketchPart

_WORDS = {
    "en": ("Lens", "Object", "Real image", "Light ray", "Focal length"),
    "zh": ("凸透镜", "物体", "实像", "光线", "焦距"),
}


def lens(language: str) -> list[SketchPart]:
    """A lens of focal length 4 makes an image at 8 of an object at -8."""
    name, source, image, ray, focal_length = _WORDS[language]
    return [
        SketchPart(form="ellipse", points=[[-0.5, -3.6], [0.5, 3.6]], label=name),
        SketchPart(form="line", points=[[-10, 0], [10, 0]], role="guide"),
        SketchPart(form="arrow", points=[[-8, 0], [-8, 2.6]], label=source, role="second"),
        SketchPart(form="arrow", points=[[8, 0], [8, -2.6]], label=image, role="second"),
        SketchPart(form="line", points=[[-8, 2.6], [0, 2.6], [8, -2.6]], label=ray, role="main"),
        SketchPart(form="line", points=[[-8, 2.6], [8, -2.6]], role="main"),
        SketchPart(form="line", points=[[-8, 2.6], [0, -2.6], [8, -2.6]], role="main"),
        SketchPart(form="point", points=[[-4, 0]], label="F<sub>1</sub>"),
        SketchPart(form="point", points=[[4, 0]], label="F<sub>2</sub>"),
        SketchPart(form="point", points=[[-8, 0]], label="2F<sub>1</sub>"),
        SketchPart(form="point", points=[[8, 0]], label="2F<sub>2</sub>"),
        SketchPart(form="angle", points=[[-8, 2.6], [-8, 0], [0, 0]]),
        SketchPart(form="line", points=[[-4, -4.1], [0, -4.1]], label=focal_length),
        SketchPart(form="line", points=[[-4, 0], [-4, -4.1]], role="guide"),
        SketchPart(form="line", points=[[0, 0], [0, -4.1]], role="guide"),
        SketchPart(form="angle", points=[[8, -2.6], [8, 0], [0, 0]]),
    ]
