"""Loads and runs the PP-OCRv6 networks on ONNX Runtime."""

import os
from importlib.resources import files
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from reader.errors import EngineError
from reader.geometry import Image
from reader.networks.cache import faster_copy
from reader.speech.wording import phrase

LINE_FINDER = "PP-OCRv6_det_small.onnx"
RECOGNISER = "PP-OCRv6_rec_small.onnx"


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Network:
    def __init__(self, name: str, folder: Path | None = None) -> None:
        import onnxruntime  # Slow to import, and `detect` and the classic engine don't need it.

        path = (folder or Path(str(files("rapidocr"))) / "models") / name
        onnxruntime.disable_telemetry_events()  # For Windows builds that ignore the variable.
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = usable_cores()
        options.log_severity_level = 4
        # Spinning threads would starve the camera and the speech, and each input has a new shape to plan for.
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        options.enable_mem_pattern = False
        try:
            self._session = onnxruntime.InferenceSession(faster_copy(path), options, providers=["CPUExecutionProvider"])
        except Exception as error:  # ONNX Runtime's errors share no narrower base.
            raise EngineError(phrase("error.model", path=path)) from error
        self.metadata: dict[str, str] = self._session.get_modelmeta().custom_metadata_map
        self._input = self._session.get_inputs()[0].name

    def run(self, image: Image) -> NDArray[np.float32]:
        """The network's output for one colour picture."""
        planes = np.ascontiguousarray(image.transpose(2, 0, 1)[None], np.float32)
        planes *= 2 / 255
        planes -= 1
        output: NDArray[np.float32] = self._session.run(None, {self._input: planes})[0][0]
        return output
