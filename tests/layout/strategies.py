"""Slides of every kind with content of any length."""

from hypothesis import strategies as st

from pptgraph.deck.slides import KINDS
from pptgraph.outline.tables import FORMS

_WORDS = [
    "a",
    "cost",
    "WWWWW",
    "international",
    "23%",
    "$4.2B",
    "市场",
    "储能业务拉动增长，",
    "（含税）",
    "x" * 45,
    "Größe.",
]


@st.composite
def texts(draw, least=0, usual=12):
    """Mostly of a usual length, now and then far longer."""
    rng = draw(st.randoms(use_true_random=True))
    count = rng.randint(least, rng.choice([usual] * 12 + [usual * 3, usual * 15]))
    return " ".join(rng.choices(_WORDS, [20, 20, 3, 5, 3, 3, 8, 4, 2, 0.3, 3], k=count))


@st.composite
def slides(draw):
    kind = draw(st.sampled_from(list(KINDS)))
    model, short = KINDS[kind], texts(1, 3)
    maybe = st.just("") | texts()
    data = {"title": draw(texts(1, 8)), "subtitle": draw(maybe), "takeaway": draw(maybe)}
    extra = {
        "bullets": {"points": st.lists(texts(1), max_size=3)},
        "numbers": {"value": short},
        "timeline": {"when": short},
    }
    item = st.fixed_dictionaries({"heading": texts(0, 3), "text": texts(1), **extra.get(kind, {})})
    if kind == "comparison":
        item = st.fixed_dictionaries({"heading": short, "points": st.lists(texts(1, 6), max_size=6)})
    if kind == "sources":
        item = st.fixed_dictionaries({"number": st.integers(1, 99), "title": texts(1)})
    if "items" in model.model_fields:
        least = 4 if kind == "matrix" else int(model.model_fields["items"].is_required())
        data["items"] = draw(st.lists(item, min_size=least, max_size=4 if kind == "matrix" else model.most + 3))
    if "text" in model.model_fields:
        data["text"] = draw(texts(1, 20))
    if "picture" in model.model_fields and draw(st.booleans()):
        data["picture"] = {"file": "picture"}
    if kind == "table":
        data["columns"] = draw(st.lists(short, min_size=1, max_size=9))
        width = len(data["columns"])
        data["rows"] = draw(st.lists(st.lists(texts(0, 3), min_size=width, max_size=width), max_size=12))
    if kind == "chart":
        data["categories"] = draw(st.lists(short, min_size=1, max_size=14))
        count, value = len(data["categories"]), st.none() | st.floats(-1e12, 1e12)
        series = st.fixed_dictionaries({"name": short, "values": st.lists(value, min_size=count, max_size=count)})
        data |= {"series": draw(st.lists(series, min_size=1, max_size=7)), "chart": draw(st.sampled_from(FORMS))}
        data["caption"] = draw(maybe)
    return model.model_validate(data)
