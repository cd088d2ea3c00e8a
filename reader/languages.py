"""The languages that can be read, and what reads each."""

from dataclasses import dataclass

from reader.errors import LanguageError
from reader.speech.wording import language_name, phrase

# ISO 639-1 code, then Tesseract's. The neural recogniser knows the letters of the first group only.
_NEURAL = """
    af:afr az:aze bs:bos ca:cat cs:ces cy:cym da:dan de:deu en:eng es:spa et:est eu:eus fi:fin fr:fra ga:gle gl:glg
    hr:hrv hu:hun id:ind is:isl it:ita ja:jpn ku:kmr la:lat lb:ltz lt:lit lv:lav mi:mri ms:msa mt:mlt nl:nld no:nor
    oc:oci pl:pol pt:por qu:que ro:ron sk:slk sl:slv sq:sqi sv:swe sw:swa tl:fil tr:tur uz:uzb zh:chi_sim
    zh-Hant:chi_tra
"""
_TESSERACT_ONLY = """
    am:amh ar:ara be:bel bg:bul bn:ben el:ell fa:fas gu:guj he:heb hi:hin hy:hye ka:kat kk:kaz km:khm kn:kan ko:kor
    lo:lao mk:mkd ml:mal mn:mon mr:mar my:mya ne:nep pa:pan ru:rus si:sin sr:srp ta:tam te:tel th:tha uk:ukr ur:urd
    vi:vie
"""


@dataclass(frozen=True)
class Language:
    code: str
    tesseract: str
    neural: bool

    @property
    def name(self) -> str:
        return language_name(self.code)

    @property
    def right_to_left(self) -> bool:
        return self.code in {"ar", "fa", "he", "ur"}


LANGUAGES = {
    code: Language(code, tesseract, table is _NEURAL)
    for table in (_NEURAL, _TESSERACT_ONLY)
    for code, tesseract in (entry.split(":") for entry in table.split())
}


def find_language(code: str) -> Language:
    """By its ISO code, with or without a region, or by Tesseract's."""
    wanted = code.lower().replace("_", "-")
    names = {name.lower().replace("_", "-"): it for it in LANGUAGES.values() for name in (it.code, it.tesseract)}
    names |= dict.fromkeys(("zh-tw", "zh-hk"), LANGUAGES["zh-Hant"])
    if language := names.get(wanted) or names.get(wanted.partition("-")[0]):
        return language
    raise LanguageError(phrase("error.unknown_language", code=code, codes=", ".join(sorted(LANGUAGES))))
