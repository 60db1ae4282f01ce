"""Write the parts of the docs that come from the code."""

import json
from pathlib import Path

from pptgraph.deck.model import Deck

DOCS = Path(__file__).parent.parent / "docs"


def generated() -> dict[str, str]:
    schema = {"$schema": "https://json-schema.org/draft/2020-12/schema", **Deck.model_json_schema()}
    return {"deck.schema.json": json.dumps(schema, ensure_ascii=False, indent=1) + "\n"}


if __name__ == "__main__":
    for name, text in generated().items():
        (DOCS / name).write_text(text, encoding="utf-8")
