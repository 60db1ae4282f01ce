"""The stand-in's reading of a change to a deck, by pattern: one operation for each clause."""

import re

from tests.standin import looks
from tests.standin.bodies import CHART_FORMS
from tests.standin.requests import language_named, number_in, theme_for

# A comma ends a clause, unless it is inside quotation marks or before a number.
_CLAUSE_END = (
    r"[;；。]|[,，](?=[^\"“”]*(?:[\"“][^\"“”]*[\"”][^\"“”]*)*$)(?! ?\d)"
    r"| and (?=then|[a-z]+ (?:slides?|the|to|it|category) )"
)
_SLIDE_NUMBERS = (
    r"(?i)第[\d一二三四五六七八九十、和与到第 ]+[页张]"
    r"|\bslides #?\d+(?:(?:,? and |, ?)#?\d+)*|\bslide #?\d+(?: and \d+)?"
)
_OTHER_NAMES_FOR_KINDS = {
    "KPIs": "numbers",
    "表格": "table",
    "图表": "chart",
    "时间线": "timeline",
    "卡片": "cards",
    "饼图": "pie",
    "流程": "process",
}
_ABOUT_EVERY_SLIDE = "tone|formal|every slide|shorter|typos|chapter|numbers|语气|正式|只改"


def operations(prompt):
    if on_the_look := looks.operations(prompt.latest_message, prompt):
        return on_the_look
    clauses = [_Clause(text.strip(), prompt) for text in re.split(_CLAUSE_END, prompt.latest_message)]
    return [operation for clause in clauses if (operation := clause.operation())]


def slide_numbers(text):
    numbers = []
    for mention in re.findall(_SLIDE_NUMBERS, text):
        numbers += map(number_in, re.findall(r"\d+|[一二三四五六七八九十]+", mention))
    return numbers


class _Clause:
    def __init__(self, text, prompt):
        self.text = text
        self.prompt = prompt
        self.quoted = re.findall(r'["“](.*?)["”]', text)
        self.slide_kinds = re.findall(r"(?m)^\d+\. (\w+)[\w +]*: ", prompt.user)
        numbers = slide_numbers(re.sub(r'["“].*?["”]', "", text))
        if self.has("cover|封面"):
            numbers.append(1)
        if self.has("last slide|the end|最后"):
            numbers.append(len(self.slide_kinds))
        self.slide = numbers[0] if numbers else int(prompt.line("The message is about slide") or 0)
        self.second_slide = numbers[1] if len(numbers) > 1 else 0

    def has(self, pattern):
        return re.search(pattern, self.text, re.IGNORECASE)

    def operation(self):
        return self._on_the_data() or self._on_the_order() or self._on_the_deck() or self._on_one_slide()

    def _on_the_data(self):
        if category := self.has(r"(?:drop|remove) category (.+)"):
            return {"op": "remove_data", "slide": self.slide or self._first_chart(), "label": category[1]}
        if self.has(r"^sort\b|排序"):
            return {"op": "sort", "slide": self.slide or self._first_chart()}
        return None

    def _on_the_order(self):
        if self.has("merge|side by side|合并"):
            return {"op": "merge", "slides": [self.slide, self.second_slide], "side_by_side": bool(self.has("side by"))}
        if self.has("swap|交换|对调"):
            return {"op": "swap", "slide": self.slide, "other": self.second_slide}
        if self.has("delete|remove|drop|删|去掉"):
            return {"op": "delete", "slide": self.slide}
        if self.has("move|移"):
            target = self.second_slide or int(re.findall(r"\d+", f"0 {self.text}")[-1])
            if self.has("after|后"):
                return {"op": "move_after", "slide": self.slide, "after": target}
            return {"op": "move_to", "slide": self.slide, "number": target}
        if self.has(r"\b(?:add|insert)\b|as well|加一|插入|增加"):
            return self._insertion()
        return None

    def _on_the_deck(self):
        if self.has("redesign|重新设计"):
            return {"op": "redesign", "slide": self.slide, "wish": ""}
        if self.has("theme|template|主题|模板|风格?$"):
            name = self.prompt.line("Attached template") or next(iter(self.quoted), theme_for(self.text))
            return {"op": "set_look", "name": name}
        if self.has("translate|翻译|译成|in (?:chinese|english)"):
            return {"op": "translate", "slide": self.slide, "language": language_named(self.text)}
        if self.has("^(?:undo|撤销)"):
            return {"op": "restore", "version": 0}
        return None

    def _on_one_slide(self):
        if self.has("picture|image|图片|配图"):
            return {"op": "set_picture", "slide": self.slide, "scene": self.text}
        if len(self.quoted) == 2:
            return {"op": "replace", "slide": self.slide, "old": self.quoted[0], "new": self.quoted[1]}
        if title := self.has(r"(?:title.*? to |标题改[成为])(.+)"):
            return {"op": "set_text", "slide": self.slide, "part": "title", "text": next(iter(self.quoted), title[1])}
        if self.has("notes|备注"):
            return {"op": "rewrite_notes", "slide": self.slide, "instruction": self.text}
        if kind := self._kind():
            return {"op": "change_kind", "slide": self.slide or self._first_chart(), "kind": kind}
        if self.slide or self.has(_ABOUT_EVERY_SLIDE):
            about_title = bool(self.has("title|标题"))
            return {
                "op": "rewrite",
                "slide": self.slide,
                "instruction": self.text,
                "about_title": about_title,
                "search": "",
            }
        return None

    def _insertion(self):
        subject = self.has(r"(?:\bon|about|关于|讲) ?(.+?)(?: after.*| as well|的.*)?$")
        subject = subject[1] if subject else self.text
        return {
            "op": "insert",
            "after": self.slide or len(self.slide_kinds) - 2,
            "title": subject.capitalize(),
            "content": subject,
            "kind": self._kind() or "cards",
            "search": subject,
        }

    def _kind(self):
        kinds = {kind: kind for kind in self.prompt.choices("kind")} | _OTHER_NAMES_FOR_KINDS
        for name, kind in kinds.items():
            if self.has(rf"(?:(?:into|as|to|it) (?:an? )?{name}\b|[换改]成{name})"):
                return kind
        return None

    def _first_chart(self):
        return next((number for number, kind in enumerate(self.slide_kinds, 1) if kind in CHART_FORMS), 0)
