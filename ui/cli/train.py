"""`scene-reader train`."""

from argparse import Namespace

from reader.detect import cascade
from reader.detect.detector import SHIPPED_MODEL
from reader.errors import TrainingError
from reader.training.detector import gather_scenes, train


def run(arguments: Namespace) -> int:
    output = arguments.output or SHIPPED_MODEL
    # Each finished layer is kept beside the model, which is replaced only by a whole one.
    checkpoint = output.with_suffix(".partial")
    try:
        checkpoint.touch()
        for layers in train(gather_scenes(arguments.data, arguments.seed), arguments.seed):
            cascade.save(layers, checkpoint)
        checkpoint.replace(output)
    except OSError as error:
        raise TrainingError(f"{error.filename}: {error.strerror}.") from error
    print(f"Wrote {output}")
    return 0
