"""Making a model of an ONNX file."""

import re
from collections.abc import Callable
from pathlib import Path

import numpy as np

from shotline.arrays import Floats
from shotline.calibration.dataset import Dataset
from shotline.calibration.imported.network_standards import (
    best_normalization,
    calibrate,
    domain_arrays,
    matching_columns,
)
from shotline.errors import InputError
from shotline.instruments.description import Instrument
from shotline.instruments.recording import Normalization
from shotline.kernels.normalize import normalize as normalized
from shotline.models.base import grid_arrays
from shotline.models.files import MAX_BYTES
from shotline.models.manifest import Manifest
from shotline.models.onnx.classifier import OnnxClassifier, are_probabilities
from shotline.models.onnx.model import OnnxModel
from shotline.models.onnx.network import Network
from shotline.models.onnx.runner import Runner
from shotline.settings import validate

MAX_NETWORK_BYTES = MAX_BYTES - 56 * 2**20
"""Leaves room in the model file for a domain."""
_EXPORTERS_NAME = re.compile(r"(variable|out(put)?|y|pred[a-z]*|linear|dense|identity)?[\d_:]*|.*/.*", re.I)


def import_network(
    path: Path,
    instrument: Instrument,
    normalize: Normalization | None,
    names: list[str],
    units: list[str],
    collect: Callable[[bool], Dataset] | None,
    unseen: bool,
    on_remark: Callable[[str], None],
) -> Network:
    """As `import_model`. `collect` gives the standards, and is told whether they are a classifier's."""
    if path.stat().st_size > MAX_NETWORK_BYTES:
        raise InputError(f"larger than the limit of {MAX_NETWORK_BYTES // 2**20} MB for a network")
    content, grid = path.read_bytes(), instrument.grid
    check = np.linspace(1, 2, len(grid.pixel))
    trial = normalized(check[np.newaxis], normalize or instrument.chain.normalize, grid.edges)
    runner = Runner(content, trial[0])
    _check_answers(runner, trial)
    if names and len(names) != runner.outputs:
        raise InputError(f"it gives {runner.outputs} values, but {len(names)} quantities are named")
    if len(units) not in (0, 1, runner.outputs):
        raise InputError(f"it gives {runner.outputs} values, but {len(units)} units are given")
    data = collect(bool(runner.classes)) if collect else None
    if normalize is None:
        from shotline.calibration.imported.network_scale import (
            normalization_seen,  # the runner has found the extra
        )

        normalize = normalization_seen(content, grid.edges) or instrument.chain.normalize
        normalize = best_normalization(runner, data, normalize) if data and data.units else normalize
    arrays = grid_arrays(instrument, np.arange(len(check)), data.means[0] if data else check)
    arrays["network"] = np.frombuffer(content, np.uint8)
    kind = OnnxClassifier if runner.classes else OnnxModel
    fields: dict[str, object] = {
        "name": path.stem,
        "kind": kind.kind,
        "method": "onnx",
        "instrument": instrument.name,
        "normalize": normalize,
        "chain": instrument.chain,
        "trained_on": "unknown",
        "description": f"Imported from {path.name}.",
        "settings": {"continuum_removed": instrument.chain.remove_continuum},
    }
    if runner.classes:
        fields |= {"outputs": [{"name": "class"}], "settings": {"classes": names or runner.classes}}
        arrays |= domain_arrays(data, normalize) if data else {}
    elif data:
        names = _names_among(data, names, runner, normalize)
        fields["outputs"] = _outputs(names, units, data.units)
        calibrated, fields["validation"] = calibrate(runner, data, names, normalize, unseen, on_remark)
        arrays |= calibrated
        fields["description"] = (
            f"Imported from {path.name}. Its intervals and domain are from {len(set(data.samples))} samples, "
            f"which it {'was not' if unseen else 'may have been'} trained on."
        )
    else:
        fields["outputs"] = _outputs(names or _own_names(runner.widths, path.stem), units, {})
    model: Network = kind(validate(Manifest, fields, "its outputs"), arrays)
    model.runner = runner
    return model


def _check_answers(runner: Runner, trial: Floats) -> None:
    first, second = runner.run(np.vstack([trial, trial]))
    if not np.array_equal(first, second, equal_nan=True):
        raise InputError("it gives other values each time. Export it in evaluation mode, without dropout")
    if runner.classes and not (len(first) == len(runner.classes) and are_probabilities(first)):
        raise InputError("it is a classifier that gives scores, expected a probability for each class")


def _own_names(widths: dict[str, int], stem: str) -> list[str]:
    """The network's names for its outputs, or the file's where the exporter made them up."""
    if any(map(_EXPORTERS_NAME.fullmatch, widths)):
        widths = {stem: sum(widths.values())}
    return [
        name if width == 1 else f"{name}_{at + 1}" for name, width in widths.items() for at in range(width)
    ]


def _names_among(data: Dataset, given: list[str], runner: Runner, normalize: Normalization) -> list[str]:
    """The outputs' names as the standards spell them."""
    columns = {name.lower(): name for name in data.units}
    names = given or _own_names(runner.widths, "")
    if given or any(name.lower() in columns for name in names):
        return [name if name in data.units else columns.get(name.lower(), name) for name in names]
    return matching_columns(runner, data, normalize)


def _outputs(names: list[str], units: list[str], assayed: dict[str, str]) -> list[dict[str, str]]:
    units = units * len(names) if len(units) == 1 else units or [assayed.get(name, "wt%") for name in names]
    for name, unit in zip(names, units, strict=True):
        if assayed.get(name, unit) != unit:
            raise InputError(f"{name} is in {unit}, but the standards give it in {assayed[name]}")
    return [{"name": name, "unit": unit} for name, unit in zip(names, units, strict=True)]
