"""A network in onnxruntime, one spectrum at a time. Only `process_main` may run it, as it can hang."""

import numpy as np
import onnxruntime

from shotline.arrays import Floats
from shotline.errors import InputError
from shotline.models.onnx.graph import checked_graph, class_labels

FLOATS = {"tensor(float)": np.float32, "tensor(double)": np.float64, "tensor(float16)": np.float16}
FATAL_ONLY = 4


class Session:
    """Batches would be summed in another order than single spectra, so it runs none."""

    def __init__(self, content: bytes, points: int) -> None:
        graph = checked_graph(content).graph
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        options.log_severity_level = FATAL_ONLY
        options.add_session_config_entry("session.load_model_format", "ONNX")  # the one that was checked
        self._session = onnxruntime.InferenceSession(content, options, ["CPUExecutionProvider"])
        inputs, outputs = self._session.get_inputs(), self._session.get_outputs()
        self.classes: list[str] = []
        if any(each.type not in FLOATS for each in outputs):
            self.classes = class_labels(graph)
            outputs = [each for each in outputs if each.type in FLOATS or each.type.startswith("seq(map")]
            if len(outputs) != 1 or not self.classes:
                raise InputError(
                    "it is a classifier that lacks a list of its classes, or their probabilities"
                )
        if len(inputs) != 1 or inputs[0].type not in FLOATS:
            found = ", ".join(each.type for each in inputs) or "none"
            raise InputError(f"found the inputs {found:.100}, expected one tensor of floats or doubles")
        self.names: list[str] = [each.name for each in outputs]
        shape = _input_shape(inputs[0].shape, points)
        self.dtype = np.dtype(FLOATS[inputs[0].type])
        self._rows = np.empty(shape, self.dtype).reshape(-1, points)
        self._feed = {inputs[0].name: self._rows.reshape(shape)}

    def run(self, spectrum: Floats) -> list[Floats]:
        """Each output's values for a spectrum (points,). Their declared shapes are often wrong."""
        self._rows[:] = spectrum  # a fixed batch is filled with copies
        outputs = self._session.run(self.names, self._feed)
        if isinstance(outputs[0], list):  # a ZipMap gives a dict for each row
            by_name = {str(label): value for label, value in outputs[0][0].items()}
            return [np.array([by_name[name] for name in self.classes])]
        return [each.reshape(len(self._rows), -1)[0] for each in outputs]


def _input_shape(declared: list[int | str | None], points: int) -> list[int]:
    """With every free length set. The first axis of several is the batch."""
    shape = [each if isinstance(each, int) and each > 0 else 0 for each in declared or (None, None)]
    start = int(len(shape) > 1)
    batch, spectrum = shape[:start], shape[start:]
    if points not in spectrum and 0 in spectrum:
        spectrum[-1 - spectrum[::-1].index(0)] = points
    spectrum = [each or 1 for each in spectrum]
    if points not in spectrum or np.prod(spectrum) != points:
        raise InputError(
            f"its input has the shape {declared!s:.100}, expected (n, {points}) or (n, 1, {points}): "
            "the points of the instrument's clean spectra"
        )
    return [each or 1 for each in batch] + spectrum
