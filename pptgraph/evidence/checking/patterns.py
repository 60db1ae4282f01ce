"""How figures are written in English and Chinese, and which digits are not figures."""

import re
from functools import cache

from pptgraph.evidence.checking.numerals import CHINESE_NUMERAL, ENGLISH_NUMERAL

# For `str.translate`, before any pattern here is used. One character replaces one, so that positions stay the same.
PLAIN_CHARACTERS = str.maketrans(
    "０１２３４５６７８９％．＄￥萬億\u2011" + "٠١٢٣٤٥٦٧٨٩۰۱۲۳۴۵۶۷۸۹٪٫٬",
    "0123456789%.$¥万亿-" + "01234567890123456789%.,",
)

# The scale words of other languages, in lower case. "Billion" is left to English.
_OTHER_SCALES = {
    **dict.fromkeys(("tsd", "tausend", "mille", "тыс", "тысяч", "тысячи", "ألف", "آلاف", "אלף", "हज़ार", "천"), 1e3),
    "만": 1e4,
    "लाख": 1e5,
    **dict.fromkeys(("millionen", "millions", "millones", "millón", "milhões", "milhão", "млн", "백만"), 1e6),
    **dict.fromkeys(("миллион", "миллиона", "миллионов", "مليون", "ملايين", "מיליון", "ล้าน"), 1e6),
    **dict.fromkeys(("करोड़", "천만"), 1e7),
    "억": 1e8,
    **dict.fromkeys(("milliarde", "milliarden", "milliard", "milliards", "md", "bilhões", "bilhão", "млрд"), 1e9),
    **dict.fromkeys(("миллиард", "миллиарда", "миллиардов", "مليار", "מיליארד", "พันล้าน", "mil millones"), 1e9),
    **dict.fromkeys(("兆", "조"), 1e12),
}
# 兆 is no scale in a unit such as 兆瓦.
_OTHER_SCALE = "(?i:{})(?![a-zа-я瓦赫字帕])".format(
    "|".join(map(re.escape, sorted(_OTHER_SCALES, key=len, reverse=True)))
)
# What each scale word, in lower case, multiplies its number by.
SCALES = {
    "hundred": 1e2,
    **dict.fromkeys(("thousand", "k", "千"), 1e3),
    "万": 1e4,
    "十万": 1e5,
    **dict.fromkeys(("million", "mn", "mio", "mm", "m", "百万"), 1e6),
    "千万": 1e7,
    "亿": 1e8,
    **dict.fromkeys(("billion", "bn", "mrd", "b", "十亿"), 1e9),
    "百亿": 1e10,
    "千亿": 1e11,
    **dict.fromkeys(("trillion", "tn", "t", "万亿"), 1e12),
    **_OTHER_SCALES,
}
CHINESE_SCALE = r"[万千百十]?亿|[千百十]?万|千(?![克米瓦伏卡])"  # 千 is no scale in a unit such as 千克
LATIN_SCALE = r"(?i:hundred|thousand|million|billion|trillion)|[Bb]n|[Mm]n|[Tt]n|Mio|Mrd"

# The spellings of each currency, by its code. A space is in brackets, because these go into a verbose pattern.
CURRENCIES = {
    "HKD": r"HK\$|HKD|港[元币]",
    "USD": r"US\$|\$|USD|美[元金]|(?:US[ ])?dollars?",
    "EUR": r"€|EUR|欧元|euros?",
    "GBP": r"£|GBP|英镑",
    "JPY": r"JPY|日元|yen",
    "CHF": r"CHF",
    "AUD": r"AUD",
    "SGD": r"SGD",
    "INR": r"₹|INR|\bRs\.?",
    "CNY": r"¥|RMB|CNY|人民币|(?<![单多二三])元(?![素件器宇旦])|yuan",  # 元 is no money in a word such as 单元
}
CURRENCY = re.compile("|".join(CURRENCIES.values()))

_FIGURE = rf"""
    (?P<currency_before> {CURRENCY.pattern} )? [ ]?
    (?P<percent_before> 百分之 )?
    (?:
        (?P<digits>
            \d{{1,3}} (?:,\d\d){{0,9}} (?:[,.'\u202f\xa0]\d{{3}})+ (?:[.,]\d+)? (?!\d)  # 1,234.5  1.234,5  12,34,567
          | \d+ (?:[.,]\d+)?                                                            # 1234.5  22,8
        )
      | (?P<numeral> {CHINESE_NUMERAL} | {ENGLISH_NUMERAL} )
    )
    (?P<or_more> [多余+] )?
    (?:
        [ \xa0]? (?P<scale_word> {CHINESE_SCALE} | {_OTHER_SCALE} | (?:{LATIN_SCALE})(?![a-z]) )
      | (?P<scale_letter> MM | [kKMBTmb] ) (?![A-Za-z²])
    )?
    [ \xa0]?
    (?:
        (?P<percent_after> %
          | (?i: per[ ]?cent(?:age[ ]points?)? | prozent(?:punkte?n?)? | pp | pts? | ppt )\b
          | [个個]?百分[点點]
        )
      | (?P<tenths> 成 (?![不本功熟立员长为果就效交型品绩分]) )                       # 三成, but not 成本 or 成功
      | (?P<times> 倍 | times\b | [x×](?![A-Za-z\d]) )
      | (?P<currency_after> {CURRENCY.pattern} ) (?![a-z\d])
    )?
    """

_MONTH = r"\b(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?\b\.?"
# The digits before this do not go on to be an amount, as they do in "In May 20 million users joined".
_NO_AMOUNT = r"(?![\d%]|[.,]\d|[ ]?(?:thousand|million|billion|percent))"

_NOT_A_FIGURE = rf"""
      https?://\S+
    | \[\d+\]                                                       # a citation
    | \b24/7\b | 7[x×]24

    # Times and dates
    | (?<!\d) \d{{1,2}}:\d\d                                        # 9:30
    | (?<=(?:19|20)\d\d) [-/–]\d{{1,2}} (?:[-/]\d{{1,2}})? (?![\d.%])   # what follows the year in 2026-07-31
    | (?<![\d.]) (?!(?:3[2-9]|[4-9]\d)[ ]?[月日])                    # 3月, 1至3日, 21世纪; but 45日 is a duration
      \d{{1,2}} (?:[ ]?[-–—至][ ]?\d{{1,2}})? [ ]? (?:月|日(?!元)|号|季度|世纪|年代)
    | {_MONTH} [ ] (?:[0-2]?\d|3[01]) {_NO_AMOUNT}                  # May 4
    | (?<![\d.,]) \d{{1,2}} [ ] {_MONTH}                            # 4 May

    # Numbering
    | (?<!\d) \d++ (?:st|nd|rd|th) \b
    | (?<![\d.]) \d[GDQH] (?![A-Za-z])                              # 5G, 3D, 1Q
    | (?:
          第[ ]? | \#
        | \b (?i: step|phase|stage|tier|level|option|part|no\.|scope|series|page|p\. ) [ ]
        | \b (?i:                                                   # "Year 2", but not "Last year 45 customers left"
              (?<!last[ ]) (?<!this[ ]) (?<!next[ ]) (?<!each[ ]) (?<!per[ ]) (?<!\ba[ ]) (?<!every[ ])
              (?:week|day|month|year)
          ) [ ]
      ) \d{{1,2}} {_NO_AMOUNT}
    | 十[一二三四五]五                                               # a five-year plan
    | (?:阶段|步骤|方案) \d (?![\d.%])
    | ^ \d{{1,2}} [.)、] (?!\d)                                      # the number of an entry in a list

    # A name such as GPT-4 or H100, but not an amount that touches its label, as in ROI35% or CHF40m
    | (?<![A-Za-z]) (?!USD|EUR|GBP|RMB|CNY|JPY|HKD|CHF|AUD|SGD|INR|Rs|FY[ ]?(?:19|20))
      (?: [A-Za-z]++ | [A-Z][A-Za-z]*[A-Z]- ) \d++ (?:\.\d+)*+
      (?![%倍亿] | [千百]?万(?![物能]) | ,\d{{3}})
    """


@cache
def figure_pattern() -> re.Pattern[str]:
    """Compiled on first use, since the two long patterns would hold up the start."""
    return re.compile(_FIGURE, re.VERBOSE)


@cache
def not_a_figure_pattern() -> re.Pattern[str]:
    return re.compile(_NOT_A_FIGURE, re.VERBOSE)


def currency_code(spelling: str) -> str:
    """The code of the currency that is spelled so, such as USD for "$". It is empty if there is none."""
    for code, pattern in CURRENCIES.items():
        if re.fullmatch(pattern, spelling):
            return code
    return ""
