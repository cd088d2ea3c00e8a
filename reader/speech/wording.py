"""Looks up all that the program says, in the catalogues under resources/translations."""

import tomllib
from functools import cache

import resources

FOLDER = resources.FOLDER / "translations"
FALLBACK = "en"

_language = FALLBACK  # One for the process, as with gettext: errors are worded where they arise.


def interface_languages() -> list[str]:
    return sorted(path.stem for path in FOLDER.glob("*.toml"))


def interface_language() -> str:
    return _language


def use_language(code: str) -> None:
    global _language
    _language = code if code in interface_languages() else FALLBACK


def phrase(key: str, /, **values: object) -> str:
    """The catalogue's entry for "section.name", with the values filled in."""
    section, name = key.split(".")
    return catalogue(_language)[section][name].format(**values)


def language_name(code: str) -> str:
    import babel  # Slow to import, and seldom needed.

    return str(babel.Locale(_language).languages.get(code.replace("-", "_").replace("tl", "fil"), code))


@cache
def catalogue(code: str) -> dict[str, dict[str, str]]:
    return tomllib.loads((FOLDER / f"{code}.toml").read_text("utf-8"))
