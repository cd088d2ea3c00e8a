"""The document read aloud, without its running heads."""

from contextlib import closing
from dataclasses import replace
from pathlib import Path

import numpy as np
import soundfile

from reader.documents.blocks import FURNITURE
from reader.library.export.manuscript import Manuscript
from reader.speech.renderer import SAMPLE_RATE
from reader.speech.synthesiser import Synthesiser
from reader.speech.units import sentences

PARAGRAPH_PAUSE = np.zeros(SAMPLE_RATE // 3, np.float32)


def write(manuscript: Manuscript, path: Path) -> None:
    with (
        closing(Synthesiser()) as synthesiser,
        path.open("wb") as file,
        soundfile.SoundFile(file, "w", SAMPLE_RATE, 1) as sound,
    ):
        for leaf in manuscript.leaves():
            spoken = [
                (block.text, leaf.content.text[:2000]) for block in leaf.content.blocks if block.kind not in FURNITURE
            ]
            for text, context in [(leaf.label, ""), *spoken]:
                for start, end in sentences(text):
                    request = replace(
                        manuscript.voice, text=text[start:end], context=context, text_language=manuscript.language
                    )
                    sound.write(synthesiser.render(request).result().samples)
                sound.write(PARAGRAPH_PAUSE)
