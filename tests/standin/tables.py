"""The stand-in's questions to a table: the columns that the request names come first."""

import re


def queries(prompt):
    wanted = f"{prompt.line('Wanted now')} {prompt.line(REQUEST)}".lower()
    columns = [re.match(r"(.*?) \((text|number|date)\)", line) for line in prompt.lines("Column")]
    columns = sorted((own.groups() for own in columns if own), key=lambda own: own[0].lower() not in wanted)
    numbers = [name for name, kind in columns if kind == "number" and not re.search("(?i)^(index|id|year|序号)$", name)]
    measure = {"name": (numbers or columns[0])[0], "aggregate": "sum" if numbers else "count", "percent_of": ""}
    asked = [
        {
            "title": f"{measure['name']}, {name}",
            "measures": [measure | {"column": measure["name"]}],
            "filters": [],
            "group_by": name,
            "period": "quarter" if kind == "date" else "none",
            "split_by": "",
            "show": "value",
            "top": 0,
        }
        for name, kind in [own for own in columns if own[1] != "number"][:5] or [("", "")]
    ]
    return {"queries": asked}


REQUEST = "The user's request"
