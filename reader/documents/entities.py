"""The things that people look for in their post."""

import re

_FIGURE = r"\d+(?:[ ,.]\d{3}(?!\d))*(?:[.,]\d{1,2})?"
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:uary|ruary|ch|il|e|y|ust|t?ember|ober|t)?\b\.?"
_DAY = r"\d{1,2}(?:st|nd|rd|th)?"
_STREET = r"(?:Street|St|Road|Rd|Avenue|Ave|Lane|Ln|Drive|Dr|Way|Close|Court|Place|Square|Boulevard|Blvd|Terrace)\b"

PATTERNS = {
    "amount": re.compile(
        rf"[-−]?(?:[$€£¥￥₹]|\b(?:USD|EUR|GBP|RMB|RM)) ?[-−]?{_FIGURE}"
        rf"|[-−]?{_FIGURE} ?(?:[€£元]|(?:USD|EUR|GBP|dollars|euros|pounds)\b)"
        r"|[-−]?(?<![\d.,:/])\d+(?:[.,]\d{3})*[.,]\d\d(?![\d/%]|[.,]\d| ?(?:m?[gl]|kg)\b)"
    ),
    "date": re.compile(
        rf"\b(?:{_DAY} (?:of )?{_MONTH}(?:,? \d{{4}})?|{_MONTH} (?:{_DAY}\b(?:,? \d{{4}})?|\d{{4}}))"
        r"|(?<![\d./-])(?:\d{4}([-/.])\d\d?\1\d\d?|\d\d?([-/.])\d\d?\2(?:\d{4}|\d\d))(?![\d/-]|\.\d)"
        r"|(?:\d{2,4} ?年 ?)?\d\d? ?月 ?\d\d? ?[日号]",
        re.IGNORECASE,
    ),
    "phone": re.compile(
        r"(?<![\d.,$€£/-])(?!\d{4}-\d\d-\d\d|\d\d-\d\d-\d{4})"
        r"[+(]?\d(?:[-() ]{0,2}\d){6,14}(?![\d/]|[.,]\d)"
    ),
    "address": re.compile(
        rf"\b\d+[A-Za-z]?,? (?:[A-Z][\w'’.]+ ){{1,3}}(?i:{_STREET})|\b(?i:P\.? ?O\.? Box) \d+"
        r"|\b[A-Z]{1,2}\d[A-Z\d]? \d[A-Z]{2}\b|\b[A-Z]{2} \d{5}(?:-\d{4})?\b"
        r"|\b\d+,? (?:rue|avenue|boulevard) [\w' -]{3,30}|\b\w+(?:straße|weg|platz) \d+"
        r"|[\u4e00-\u9fff]{2,20}[路街道巷] ?\d+ ?号|\b[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)+"
    ),
}
_LINK = re.compile(
    r"(?i)\b(?:https?://|www\.)\S*[\w/]|\b[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)+|\b[\w-]+\.(?:com|org|net|gov|edu)\b\S*(?<![.,)])"
)


def first_contact(text: str) -> str:
    """The first link, phone number or address. An address runs on to the end of its line, with its town."""
    kinds = {"link": _LINK, "phone": PATTERNS["phone"], "address": PATTERNS["address"]}
    found = [
        (match.start(), order, kind, match)
        for order, (kind, pattern) in enumerate(kinds.items())
        if (match := pattern.search(text))
    ]
    if not found:
        return ""
    start, _, kind, match = min(found)
    if kind == "phone" and re.match(r" [^\W\d]", text[match.end() :]) and sum(map(str.isdigit, match[0])) > 11:
        return re.sub(r"(?<=\d{3}) \d\d?$", "", match[0])  # As in "0800 123 4567 24 hours".
    later = (other for other, *_ in found if other >= match.end())
    return text[start : min(later, default=None)].partition("\n")[0].strip(" .,") if kind == "address" else match[0]
