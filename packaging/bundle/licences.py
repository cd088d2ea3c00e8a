"""The licences of everything that Scene Reader requires, from the installed packages' own files."""

import re
from importlib.metadata import Distribution, distribution

from packaging.requirements import Requirement


def required() -> list[Distribution]:
    found, waiting = {}, ["scene-reader"]
    while waiting:
        package = distribution(waiting.pop())
        if package.name not in found:
            found[package.name] = package
            needs = map(Requirement, package.requires or [])
            waiting += [need.name for need in needs if not need.marker or need.marker.evaluate({"extra": ""})]
    return sorted(found.values(), key=lambda package: package.name.lower())


def licence_of(package: Distribution) -> str:
    about = package.metadata
    classified = [name.split(" :: ")[-1] for name in about.get_all("Classifier", []) if name.startswith("License")]
    return about.get("License-Expression") or " OR ".join(classified) or about.get("License", "").partition("\n")[0]


def licence_texts() -> str:
    parts = []
    for package in required():
        parts.append(f"===== {package.name} {package.version}: {licence_of(package)} =====")
        files = (
            file for file in package.files or [] if re.match("(?i)licen[cs]e|copying|notice|thirdparty", file.name)
        )
        parts += [file.read_binary().decode(errors="replace") for file in files if file.suffix not in (".py", ".pyc")]
    return "\n\n".join(parts)
