"""Names a character so that it can't be taken for another that sounds the same."""

from reader.language.chinese import chinese_dictionary
from reader.speech.spelling import spell
from reader.speech.wording import phrase


def describe_character(character: str) -> str:
    if character.isascii():
        return spell(character, phonetic=True) if character.isalpha() else character
    dictionary = chinese_dictionary()
    if not (entries := dictionary.look_up(character)):
        return phrase("ink.rare", character=character, code=" ".join(f"{ord(character):X}"))
    word = dictionary.telling_word(character)
    parts = {"character": character, "pinyin": entries[0].pinyin, "meaning": entries[0].gloss}
    return phrase("ink.in_word", word=word.word, **parts) if word else phrase("ink.alone", **parts)
