"""Rebuild pptgraph/layout/data/icons.json from an unpacked `lucide-static` npm package.

python scripts/build_icons.py PACKAGE_FOLDER
"""

import json
import sys
from pathlib import Path

import svgelements as svg

DATA = Path(__file__).parents[1] / "pptgraph" / "layout" / "data"
PRECISION = 100  # Lucide draws on a grid of 24; the file holds integers on a grid of 2,400.
# Shipped besides those in icon-words.tsv, and found by their name and Lucide's tags alone.
MORE = """
accessibility activity anchor apple archive baby badge-check badge-percent bell bike binary bird blocks bluetooth
bone book bug bus cable cake calculator camera castle cat chef-hat church circuit-board clapperboard cloud-rain
construction container credit-card crown dna dog dollar-sign door-open download drama dumbbell ear earth egg
euro fan feather film fish flower folder footprints fuel funnel gamepad-2 gavel git-branch glasses hammer hand
hand-coins hand-heart hard-drive hard-hat headphones hospital hotel hourglass image inbox infinity info key
keyboard lamp languages laptop layout-grid library life-buoy link list-checks luggage magnet mail medal mic moon
mountain mouse-pointer music navigation newspaper notebook orbit paintbrush paw-print pen-tool pencil percent phone
pickaxe pizza plug presentation printer qr-code quote radar radio receipt repeat ruler sailboat satellite scan
school scissors scroll send share-2 shield ship shirt shopping-bag shuffle signal siren sliders-horizontal
snowflake sofa split sword syringe tablet tag telescope tent terminal test-tube thermometer thumbs-down thumbs-up
ticket timer tractor traffic-cone train-front tree-pine trees tv umbrella university upload user video volleyball
warehouse watch webhook weight wheat wifi wine workflow
"""
COMMANDS = {
    svg.Move: ("M", ["end"]),
    svg.Line: ("L", ["end"]),
    svg.CubicBezier: ("C", ["control1", "control2", "end"]),
    svg.QuadraticBezier: ("Q", ["control", "end"]),
    svg.Close: ("Z", []),
}


def outline(file: Path) -> str:
    steps = []
    for element in svg.SVG.parse(str(file)).elements():
        if isinstance(element, svg.Shape):
            path = svg.Path(element)
            path.approximate_arcs_with_cubics(error=0.25)
            for segment in path:
                letter, points = COMMANDS[type(segment)]
                numbers = [round(value * PRECISION) for point in points for value in getattr(segment, point)]
                steps.append(" ".join([letter, *map(str, numbers)]))
    return ",".join(steps)


def main(package: Path) -> None:
    tags = json.loads((package / "tags.json").read_text(encoding="utf-8"))
    rows = (DATA / "icon-words.tsv").read_text(encoding="utf-8").splitlines()[1:]
    names = [row.split("\t")[0] for row in rows] + MORE.split()
    lines = [
        f'"{name}": ' + json.dumps({"tags": tags.get(name, []), "path": outline(package / "icons" / f"{name}.svg")})
        for name in names
    ]
    (DATA / "icons.json").write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
