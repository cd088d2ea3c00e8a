"""The fonts that models are trained on. They are named, so that installing others does not change a rebuild."""

import subprocess
from functools import cache
from pathlib import Path

from PIL import ImageFont

from reader.errors import TrainingError

# Where the packages of packaging/debian/train.txt put their fonts.
FOLDERS = (
    "arphic bebas-neue beteckna cabin cantarell comic-neue dancingscript dejavu dustin ebgaramond fonts-oldstandard "
    "freefont jura kaushanscript lato league-spartan liberation linux-libertine lobster ocr-b open-sans oxygen play "
    "quicksand roboto tuffy urw-base35 vollkorn wqy yanone-kaffeesatz"
)
HANZI_FOLDERS = "arphic arphic-gbsn00lp arphic-gkai00mp lxgw-wenkai noto wqy"
SYMBOL_FONTS = ("D050000L", "StandardSymbols", "Math", "Initials", "Keyboard", "LinBiolinum_K", "LinLibertine_I")
SIMPLIFIED_CHINESE = 2  # Its number within each of Noto's CJK collections.


@cache
def font_families(language: str, folders: str = FOLDERS) -> list[list[str]]:
    """Font files by family, so that a family with fifty weights is drawn no more than one with two."""
    command = ["fc-list", "--format", "%{family[0]}\t%{file}\n", f":lang={language}:scalable=true"]
    families: dict[str, list[str]] = {}
    for row in sorted(set(subprocess.check_output(command, text=True, timeout=60).splitlines())):
        family, file = row.split("\t")
        is_text = file.endswith((".ttf", ".otf", ".ttc")) and not any(name in file for name in SYMBOL_FONTS)
        if is_text and set(Path(file).parts) & set(folders.split()):
            families.setdefault(family, []).append(file)
    if not families:
        raise TrainingError(f"Training needs a font for '{language}'. See docs/training.md for the packages.")
    return list(families.values())


@cache
def load_font(file: str, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(file, size, SIMPLIFIED_CHINESE if "CJK" in file else 0)
