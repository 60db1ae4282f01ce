"""The stand-in's reading of a message, by pattern. It shows that an intent is acted on, never that it is understood."""

import re

from tests.standin.operations import operations, slide_numbers
from tests.standin.requests import request

_NEW_DECK = (
    r"(?i)start over(?! on)|\d+ slides on(?!.*as well)|\w deck (?:on|about)|new deck"
    r"|新建|(?:重新生成|重做)(?![第，])|PPT$"
)
_NEW_DATA = r"(?i)refresh|update (?:the deck|every slide)|更新|刷新"
_CHAT = r"(?i)[?？]$|^(?:hi|hello|你好)\W*$"
_CANCEL = r"(?i)cancel|never mind|算了|不要了"
_GO_ON = r"(?i)continue|go on|retry|resume|继续|好了吗|密钥|\bkey\b"
_APPROVAL = r"(?i)write it|approve|fine|great|perfect|开始|可以|没问题"
_REDO = r"(?i)another outline|try again|redo|重来|换一版"
_LEAVES_THE_REST = r"(?i)you decide|up to you|看着办|随便"
_NAMES_THE_LOOK = r"(?i)theme|template|主题|模板"


def reading(prompt):
    """A MessageReading: the first intent that the prompt allows and the message fits."""
    allowed = re.findall(r'- intent "(\w+)"', prompt.system)
    return {"language": prompt.language, "meaning": _meaning(prompt, allowed)}


def _meaning(prompt, allowed):
    for intent, fields_for in _FIELDS_BY_INTENT.items():
        fields = fields_for(prompt) if intent in allowed else None
        if fields is not None:
            return {"intent": intent, **fields}
    intent = _default_intent(prompt, allowed)
    return {"intent": intent, **_default_fields(intent, prompt)}


def _default_intent(prompt, allowed):
    """With no deck yet, any other words are the subject of one."""
    if prompt.line("Current deck") == "none":
        return "create"
    return next(intent for intent in ("answer", "unclear", "resume", "create") if intent in allowed)


def _says(pattern, prompt):
    return re.search(pattern, prompt.latest_message.strip())


def _create(prompt):
    """At a question, "5 slides on tea" is the answer, and only starting over is a new deck."""
    is_answering = "you have asked the user" in prompt.line("Current deck")
    if _says(r"(?i)start over|new deck|新建|重新生成" if is_answering else _NEW_DECK, prompt):
        return {"request": request(prompt.without_earlier_messages())}
    return None


def _change_without_deck(prompt):
    return {} if slide_numbers(prompt.latest_message) and operations(prompt) and not _says(r"\n", prompt) else None


def _question(prompt):
    if _says(r"[?？]$", prompt):
        return {"slides": slide_numbers(prompt.latest_message), "search": ""}
    return None


def _modify(prompt):
    changes = operations(prompt)
    return {"operations": changes, "left_out": ""} if changes else None


def _resume(prompt):
    return _default_fields("resume", prompt) if _says(_GO_ON, prompt) else None


def _when(pattern, fields_for=lambda prompt: {}):
    return lambda prompt: fields_for(prompt) if _says(pattern, prompt) else None


def _refresh(prompt):
    is_answering = "You have asked about the new file" in prompt.user
    return {"then": ""} if is_answering or _says(_NEW_DATA, prompt) else None


def _import(prompt):
    if _says(r"(?i)^import|^in this deck|导入", prompt):
        return {"file": "", "has_task": not _says(r"(?i)^import|^导入", prompt)}
    return None


_FIELDS_BY_INTENT = {
    "import": _import,
    "check": _when(r"(?i)^check|核对"),
    "refresh": _refresh,
    "create": _create,
    "start_another": _when(_NEW_DECK),
    "change_without_deck": _change_without_deck,
    "question": _question,
    "resume": _resume,
    "chat": _when(_CHAT, lambda prompt: {"reply": prompt.words["hello"]}),
    "redo": _when(_REDO, lambda prompt: {"instruction": prompt.latest_message}),
    "cancel": _when(_CANCEL),
    "modify": _modify,
    "approve": _when(_APPROVAL),
}


def _default_fields(intent, prompt):
    match intent:
        case "answer":
            return {"request": request(prompt), "leaves_the_rest": bool(_says(_LEAVES_THE_REST, prompt))}
        case "create":
            return {"request": request(prompt)}
        case "resume":
            return {"wish": _wish(prompt)}
    return {"question": ""}


def _wish(prompt):
    if slide_numbers(prompt.latest_message) or _says(_NAMES_THE_LOOK, prompt):
        return "change"
    adds_something = _says("[,，] ?.{4}", prompt) or not _says(_GO_ON, prompt)
    return "content" if adds_something else "none"
