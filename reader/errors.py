"""Faults that a user can mend. Each message names the cause and, where there is one, the cure."""


class ReaderError(Exception):
    """Its message is fit to be printed or spoken as it is."""


class UnreadableFileError(ReaderError):
    pass


class LanguageError(ReaderError):
    pass


class EngineError(ReaderError):
    """A model or Tesseract is missing, or has failed."""


class VoiceError(ReaderError):
    pass


class TrainingError(ReaderError):
    pass


class InkError(ReaderError):
    pass


class ProfileError(ReaderError):
    pass


class TranslationError(ReaderError):
    pass


class OutsideError(ReaderError):
    """A place that was pointed at is not in the picture."""
