"""`scene-reader doctor`."""

import os
from argparse import Namespace
from contextlib import closing
from dataclasses import asdict

from reader.errors import ReaderError
from reader.speech.synthesiser import Synthesiser
from reader.speech.wording import phrase
from ui.cli.batch import print_json


def run(arguments: Namespace) -> int:
    os.environ.setdefault("QT_LOGGING_RULES", "*=false")
    try:
        from PySide6.QtCore import QCoreApplication

        from ui import doctor
    except ImportError as error:
        raise ReaderError(phrase("error.no_qt", cause=error)) from error

    application = QCoreApplication([])
    with closing(Synthesiser()) as synthesiser:
        findings = [*doctor.check_devices(), *doctor.check_software(synthesiser, arguments.lang)]
    application.shutdown()
    if arguments.json:
        for finding in findings:
            print_json(asdict(finding))
    else:
        print(*doctor.report(findings), sep="\n")
    return int(any(finding.is_fault for finding in findings))
