"""`scene-reader profile`."""

from argparse import Namespace
from pathlib import Path

from reader.errors import ProfileError
from reader.speech.wording import phrase
from reader.teaching import profiles
from ui.cli.batch import print_json


def run(arguments: Namespace) -> int:
    match arguments.action, arguments.words:
        case "list", []:
            results = [(name, name) for name in profiles.profile_names()]
        case "delete", [name]:
            profiles.delete_profile(name)
            results = [(name, phrase("profile.deleted", name=name))]
        case "export", [name, file]:
            profiles.export_profile(name, Path(file))
            results = [(name, phrase("export.done", name=file))]
        case "import", [file]:
            name = profiles.import_profile(Path(file))
            results = [(name, phrase("profile.imported", name=name))]
        case _:
            raise ProfileError(phrase("profile.usage"))
    for name, text in results:
        print_json({"name": name}) if arguments.json else print(text)
    return 0
