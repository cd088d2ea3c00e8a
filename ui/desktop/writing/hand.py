"""The recognisers and what they have learnt of the writer. It is used on one worker thread."""

from reader.ink.recogniser import InkRecogniser
from reader.ink.writer import Writer
from reader.language.characters import describe_character
from ui.desktop.writing.pad import Strokes


class Hand:
    def __init__(self, alphabet: str) -> None:
        self._recogniser = InkRecogniser(alphabet)
        self.learn = Writer(self._recogniser).learn
        self.candidates([[(0, 0), (1, 0)]])  # Compiles the kernels and opens the dictionary while the user writes.

    def candidates(self, strokes: Strokes) -> dict[str, str]:
        """Each with its description."""
        return {character: describe_character(character) for character in self._recogniser.recognise(strokes)}
