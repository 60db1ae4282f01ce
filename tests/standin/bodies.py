"""The stand-in's blocks."""

import re
from itertools import pairwise

CHART_FORMS = ("chart", "column", "bar", "stacked", "stacked_100", "line", "area", "pie", "doughnut", "waterfall")
CHART_FORMS += ("combo", "radar")
_FORMS_LIKE = {"pyramid": "funnel", "bubble": "scatter", "organisation": "tree", "progress": "dots"}
_MIN_DATES = 3
_CODE = "def total(prices):\n    return sum(prices)"


class Bodies:
    """What a block of each form shows, with the figures and the years of one passage."""

    def __init__(self, prompt, figures, years):
        self.prompt = prompt
        self.words = prompt.words
        self.random = prompt.random
        self.points = self.random.sample(self.words["items"], len(self.words["items"]))
        self.figures = figures
        self.figures_by_region = dict(zip(self.words["regions"], self.figures, strict=False))
        self.years = sorted(set(years))

    def of_form(self, form):
        """A form with no method of its name is a list of headed points."""
        name = "chart" if form in CHART_FORMS else _FORMS_LIKE.get(form, form)
        if write := getattr(self, f"_{name}", None):
            return write()
        return {"items": self._items(3 if form in ("closing", "points") else 4)}

    @property
    def _values(self):
        return [float(figure.replace(",", "").rstrip("%")) for figure in self.figures_by_region.values()]

    @property
    def _names(self):
        return [point.heading for point in self.points]

    def _items(self, count):
        return [{"heading": point.heading, "text": point.text} for point in self.points[:count]]

    def _bullets(self):
        items = [item | {"points": []} for item in self._items(4)]
        items[0]["points"] = [self.words["detail"]]
        return {"items": items}

    def _cards(self):
        count = self.random.choice([3, 4, 6])
        return {"items": [point._asdict() for point in self.points[:count]]}

    def _numbers(self):
        return {"items": [{"value": value, **item} for value, item in zip(self.figures, self._items(3), strict=False)]}

    def _chart(self):
        regions = list(self.figures_by_region)
        return {
            "chart": self.random.choice(["column", "bar"]),
            "heading": self.words["caption"],
            "categories": regions,
            "series": [{"name": self.words["measure"], "values": self._values}],
            "percent": "%" in self.figures[0],
            "highlight": regions[0],
        }

    def _scatter(self):
        pairs = zip(self.figures_by_region, self._values, reversed(self._values), strict=False)
        points = [{"label": region, "x": x, "y": y, "size": x} for region, x, y in pairs]
        return {"x_label": self.words["columns"][1], "y_label": self.words["columns"][2], "points": points}

    def _heat(self):
        pairs = zip(self.figures_by_region, self._values, reversed(self._values), strict=False)
        rows = [{"label": region, "values": values} for region, *values in pairs]
        return {"columns": self.words["stages"][:2], "rows": rows, "percent": "%" in self.figures[0]}

    def _hero(self):
        return {"value": self.figures[0], "text": self.words["caption"]}

    def _dots(self):
        return {"items": [{"percent": min(self._values[0], 100), **self._items(1)[0]}]}

    def _summary(self):
        slide_ids = re.findall(r"(?m)^- \(id (\S+)\)", self.prompt.user)
        findings = zip(self._numbers()["items"], slide_ids, strict=False)
        return {"items": [finding | {"slide": slide_id} for finding, slide_id in findings]}

    def _callout(self):
        return {"label": "", "text": self.words["takeaway"]}

    def _picture(self):
        return {"caption": ""}

    def _flow(self):
        names = self._names[:5]
        links = [*pairwise(names), (names[3], names[1])]
        return {
            "nodes": [{"id": name, "label": name} for name in names],
            "edges": [{"source": source, "target": target} for source, target in links],
        }

    def _tree(self):
        root, *leaves = self._names[:4]
        return {
            "nodes": [{"id": root, "label": root}, *({"id": leaf, "label": leaf, "parent": root} for leaf in leaves)]
        }

    def _hub(self):
        return {"centre": self.words["measure"], "items": self._items(4)}

    def _sketch(self):
        corners = [[4, 0], [0, 0], [0, 3]]
        triangle = {"form": "polygon", "points": corners, "label": self._names[0], "role": "main"}
        return {"shapes": [triangle, {"form": "angle", "points": corners}]}

    def _layers(self):
        return {"items": [{"heading": name, "parts": self.words["regions"]} for name in self._names[:3]]}

    def _gantt(self):
        tasks = [{"heading": name, "start": start, "end": start + 2} for start, name in enumerate(self._names[:3])]
        return {"periods": self.words["stages"], "items": tasks}

    def _code(self):
        return {"language": "python", "code": _CODE, "items": [{"line": 2, **self._items(1)[0]}]}

    def _formula(self):
        return {"latex": r"p = \frac{c}{n}", "items": [{"symbol": "p", **self._items(1)[0]}]}

    def _table(self):
        pairs = zip(self.figures_by_region.items(), self.points, strict=False)
        rows = [[region, figure, point.heading] for (region, figure), point in pairs]
        return {"columns": self.words["columns"], "rows": rows}

    def _comparison(self):
        names = self.words["sides"]
        sides = zip(names, self.words["criteria"], strict=True)
        return {"items": [{"heading": name, "points": points, "preferred": name == names[1]} for name, points in sides]}

    def _timeline(self):
        dates = self.years if len(self.years) >= _MIN_DATES else self.words["stages"]
        return {"items": [{"when": when, **item} for when, item in zip(dates, self._items(4), strict=False)]}

    def _matrix(self):
        columns, rows = self.words["axes"]
        return {"columns": columns, "rows": rows, "items": self._items(4), "highlight": self.points[0].heading}

    def _funnel(self):
        return {"items": self._items(4)}

    def _quote(self):
        return {"text": self.words["statement"], "author": ""}

    def _full_picture(self):
        return {"text": self.words["statement"]}
