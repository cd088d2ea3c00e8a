"""Says a word letter by letter, or a number digit by digit."""

import unicodedata

from reader.speech.wording import catalogue, interface_language, phrase


def character_name(character: str, phonetic: bool = False) -> str:
    words = catalogue(interface_language())
    if name := words["character"].get(character) or words["mark"].get(character) or words["currency"].get(character):
        return name
    if not character.isalnum():
        return unicodedata.name(character, "").lower() or words["character"]["\n"]
    name = words["phonetic"].get(character.lower(), character) if phonetic else character
    # Voices say a lone small "a" as the article.
    return phrase("review.capital", letter=name) if character.isupper() else name.upper() if name == "a" else name


def spell(text: str, phonetic: bool = False) -> str:
    return ", ".join(character_name(character, phonetic) for character in text)
