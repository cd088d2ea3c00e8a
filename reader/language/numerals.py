"""Writes Chinese numbers in figures. Word by word, 一百一十 is "faultless, ten"."""

import re
from decimal import Decimal

DIGITS = {character: value for value, character in enumerate("零一二三四五六七八九")} | {"〇": 0, "两": 2}
STEPS = {"十": 10, "百": 100, "千": 1000}
GROUPS = {"万": 10**4, "萬": 10**4, "亿": 10**8}
_ANY = f"[{''.join([*DIGITS, *STEPS, *GROUPS])}]"
_MEASURES = "[元块角毛片粒次天日月年号个克斤份岁层楼折米升倍位瓶袋滴周]"
_MEASURES += "|分钟|毫[克升米]|公[斤里]|千克|小时|点[半钟]"
# Before a measure, in a range, or standing alone. Elsewhere they are parts of words, as in 三文鱼, salmon.
_NUMBER = re.compile(
    rf"(?<![\d.]|{_ANY})(?![百千万萬亿])(?!一[次块]性|一块儿)(?P<whole>{_ANY}+?)(?:点(?P<part>[{''.join(DIGITS)}]+))?"
    rf"(?={_MEASURES}|[至到]{_ANY}|(?<={_ANY}{_ANY})(?![\u3400-\u9fff]))"
)


def with_figures(text: str) -> str:
    text = re.sub(r"(?<=\d)[，．](?=\d)", lambda mark: {"，": ",", "．": "."}[mark[0]], text)
    text = re.sub(r"(\d+(?:\.\d+)?)([万萬亿])", lambda big: f"{(Decimal(big[1]) * GROUPS[big[2]]).normalize():f}", text)
    return _NUMBER.sub(
        lambda number: _figures(number["whole"]) + (f".{_listed(number['part'])}" if number["part"] else ""), text
    )


def _listed(digits: str) -> str:
    return "".join(str(DIGITS[digit]) for digit in digits)


def _figures(written: str) -> str:
    if set(written) <= DIGITS.keys():  # A year, digit by digit, or "two or three".
        is_about = len(written) == 2 and DIGITS[written[1]] > DIGITS[written[0]] > 0
        return "-".join(_listed(written)) if is_about else _listed(written)
    if re.search("[一二两三四五六七八九]{2}", written):  # "Thirty or forty" is left to the dictionary.
        return written
    total = group = digit = 0
    place = 1.0  # Of a last digit that has no step of its own: 三百五 is 350.
    for character in written:
        if character in DIGITS:
            digit, place = DIGITS[character], place if DIGITS[character] else 1
        elif character in STEPS:
            group, digit, place = group + (digit or 1) * STEPS[character], 0, STEPS[character] / 10
        else:
            larger, smaller = total // GROUPS[character] * GROUPS[character], total % GROUPS[character]
            total, group, digit = larger + (smaller + group + digit) * GROUPS[character], 0, 0
            place = GROUPS[character] / 10
    return str(total + group + round(digit * place))
