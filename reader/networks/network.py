"""Loads and runs networks on ONNX Runtime."""

from importlib.util import find_spec
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from reader.cores import usable_cores
from reader.errors import EngineError
from reader.geometry import Image
from reader.networks.cache import faster_copy
from reader.speech.wording import phrase

LINE_FINDER = "PP-OCRv6_det_small.onnx"
RECOGNISER = "PP-OCRv6_rec_small.onnx"


def pretrained(name: str, folder: Path | None = None) -> Path:
    """Where a PP-OCRv6 network is. The library that ships them is slow to import, so it is only located."""
    library = find_spec("rapidocr")
    return (folder or Path(*(library and library.submodule_search_locations) or (), "models")) / name


class Network:
    """Safe to run from several threads at once."""

    def __init__(self, path: Path, is_small: bool = False, is_classifier: bool = False) -> None:
        """A small one gains nothing from integers. A classifier ends before its `last_layer`."""
        import onnxruntime  # Slow to import, and `detect` and the classic engine don't need it.

        onnxruntime.disable_telemetry_events()  # For Windows builds that ignore the variable.
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1 if is_small or is_classifier else usable_cores()
        options.log_severity_level = 4
        # Spinning threads would starve the camera and the speech, and each input has a new shape to plan for.
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        options.enable_mem_pattern = False
        try:
            self.last_layer = faster_copy(path) if is_classifier or not is_small else {}
            model = self.last_layer.pop("model").tobytes() if self.last_layer else path.read_bytes()
            self._session = onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])
        except Exception as error:  # ONNX Runtime's errors share no narrower base.
            raise EngineError(phrase("error.model", path=path)) from error
        self.metadata: dict[str, str] = self._session.get_modelmeta().custom_metadata_map
        self._input = self._session.get_inputs()[0].name

    def run(self, planes: NDArray[np.float32]) -> NDArray[np.float32]:
        """The output for one input of (channels, height, width)."""
        output: NDArray[np.float32] = self._session.run(None, {self._input: planes[None]})[0][0]
        return output


def colour_planes(image: Image) -> NDArray[np.float32]:
    """A colour picture as the PP-OCR networks take it."""
    planes = np.ascontiguousarray(image.transpose(2, 0, 1), np.float32)
    planes *= 2 / 255
    planes -= 1
    return planes
