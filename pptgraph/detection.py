"""Tells the language of a text where no model is asked: by its script, and within that by its letters or words."""

import re
from collections import Counter

_HAN = re.compile("[\u3400-\u9fff]")
_KANA = re.compile("[\u3041-\u3096\u30a1-\u30fa]")
# What counts as one word of each script. Chinese is full of Latin terms, so one of its characters weighs as much.
_WORDS = {
    "Hani": re.compile("[\u3041-\u30fa\u3400-\u9fff]"),
    "Kore": re.compile("[\uac00-\ud7af]"),
    "Arab": re.compile("[\u0620-\u065f\u066e-\u06d3]+"),
    "Hebr": re.compile("[\u0591-\u05f2]+"),
    "Cyrl": re.compile("[\u0400-\u04ff]+"),
    "Grek": re.compile("[\u0386-\u03ce]{3,}"),  # A letter on its own is a symbol.
    "Thai": re.compile("[\u0e01-\u0e4e]{1,4}"),
    "Deva": re.compile("[\u0900-\u0963]+"),
    "Beng": re.compile("[\u0980-\u09e3]+"),
    "Taml": re.compile("[\u0b82-\u0bd7]+"),
    "Latn": re.compile("[A-Za-z\xc0-\xd6\xd8-\xf6\xf8-\u024f\u1e00-\u1eff]+"),
}
KNOWN_SCRIPTS = frozenset(_WORDS)
_USUAL_LANGUAGES = {"Kore": "ko", "Hebr": "he", "Grek": "el", "Thai": "th", "Deva": "hi", "Beng": "bn", "Taml": "ta"}
# For each script, the letters that only some of its languages have. The first language that has any is taken.
_TELLING_LETTERS = {
    "Arab": {"ur": "ٹڈڑںےہ", "fa": "پچژگکی", "ar": ""},
    "Cyrl": {"kk": "әғқңұ", "uk": "іїєґ", "sr": "јљњћђџ", "ru": ""},
}
# Short, common words. A word that several languages share counts for each.
_COMMON_WORDS = {
    "en": "the and of to in is are for with that this on by from we our it as at be not what how a an no do per",
    "de": "der die das und ist sind für mit von den dem ein eine nicht wir im zu zum zur auf bei nach wird über",
    "fr": "le la les des du et est sont pour avec une dans sur pas nous au aux qui que de en un par ce notre",
    "es": "el la los las del y es son para con una en por que de un se al más no su nuestro como",
    "pt": "o os as do da dos das e é são para com uma em no na por que de um não mais ao nosso",
    "it": "il lo la le gli di del della dei delle e è sono per con una un che non nel più al in",
    "nl": "de het een en van is zijn voor met niet we op te dat naar bij onze wordt in",
    "pl": "w z na się nie jest są dla oraz że od po przez jak do",
    "tr": "ve bir bu için ile daha olarak çok en yeni değil",
    "id": "dan yang di untuk dengan dari ini pada tidak ke kami adalah",
    "sv": "och att är för med på av som inte vi till det ett en",
    "vi": "và của là các cho với trong không những được một có",
}
_OWN_LETTERS = {
    "de": "äöüß",
    "fr": "éèêçœù",
    "es": "ñáéíóú",
    "pt": "ãõçáéêíóú",
    "it": "àèìòù",
    "pl": "ąćęłńśźż",
    "tr": "ğışçöü",
    "sv": "åäö",
    "vi": "ăđơưạảấầậếềệịọốồộớờợụủứữ",
}
# A language other than English needs this many telling words, and this share of all words.
_MIN_TELLING_WORDS = 2
_MIN_TELLING_SHARE = 0.08
# Of the characters of a Japanese text, or the letters of a Persian one. Less is a quotation or a name.
_MIN_KANA_SHARE = 0.1
_MIN_TELLING_LETTER_SHARE = 0.02
_MAX_LENGTH_READ = 20_000
# Each region's old encoding holds the forms of the characters that it uses, and few others.
_HAN_ENCODINGS = {"zh": "gb2312", "zh-Hant": "big5", "ja": "shift_jis"}


def main_script(text: str) -> str:
    """The ISO 15924 code of the script that most of the text is in. Chinese characters and kana are both "Hani"."""
    text = text[:_MAX_LENGTH_READ]
    counts = {script: len(word.findall(text)) for script, word in _WORDS.items()}
    return max(counts, key=counts.__getitem__) if any(counts.values()) else "Latn"


def has_script(text: str, script: str) -> bool:
    """Whether the text has a word in one of the known scripts, or with "Hrkt" any Japanese kana."""
    return bool((_KANA if script == "Hrkt" else _WORDS[script]).search(text))


def language_of(text: str) -> str:
    """A code such as "ja", "zh-Hant" or "de". A text in Latin letters that gives too little away is "en"."""
    text = text[:_MAX_LENGTH_READ].lower()
    script = main_script(text)
    if script == "Hani":
        return _language_in_han(text)
    if script == "Latn":
        return _language_in_latin(text)
    if script in _TELLING_LETTERS:
        return _language_by_letters(text, script)
    return _USUAL_LANGUAGES[script]


def is_simplified_chinese(text: str) -> bool:
    """Whether all its characters are Simplified Chinese, and some are that alone."""
    characters = "".join(_HAN.findall(text))
    could_be_simplified = _count_in("zh", characters) == len(characters)
    could_be_traditional = _count_in("zh-Hant", characters) == len(characters)
    return could_be_simplified and not could_be_traditional


def _count_in(language: str, characters: str) -> int:
    """How many of the characters the language uses."""
    encoding = _HAN_ENCODINGS[language]
    return len(characters.encode(encoding, errors="ignore").decode(encoding))


def _language_in_han(text: str) -> str:
    characters = "".join(_HAN.findall(text))
    kana_count = len(_KANA.findall(text))
    if kana_count > _MIN_KANA_SHARE * (len(characters) + kana_count):
        return "ja"
    return max(_HAN_ENCODINGS, key=lambda language: _count_in(language, characters))


def _language_by_letters(text: str, script: str) -> str:
    letters = Counter("".join(_WORDS[script].findall(text)))
    *others, usual = _TELLING_LETTERS[script]
    for language in others:
        count = sum(letters[letter] for letter in _TELLING_LETTERS[script][language])
        if count > _MIN_TELLING_LETTER_SHARE * letters.total():
            return language
    return usual


def _language_in_latin(text: str) -> str:
    words = Counter(_WORDS["Latn"].findall(text))
    scores = {}
    for language, common_words in _COMMON_WORDS.items():
        common = set(common_words.split())
        own_letters = set(_OWN_LETTERS.get(language, ""))
        scores[language] = Counter({word: n for word, n in words.items() if word in common or own_letters & set(word)})
    best = max(scores, key=lambda language: scores[language].total())
    telling = scores[best]
    # Names such as Zürich have a language's letters too, so one of its common words must be there.
    has_common_word = not telling.keys().isdisjoint(_COMMON_WORDS[best].split())
    is_clear = len(telling) >= _MIN_TELLING_WORDS and telling.total() >= _MIN_TELLING_SHARE * words.total()
    return best if has_common_word and is_clear else "en"
