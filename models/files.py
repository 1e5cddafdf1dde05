"""Opening a model file, which may be damaged or come from a stranger."""

import json
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from shotline.errors import InputError
from shotline.instruments.readers.unpacking.numpy_zip import read_arrays
from shotline.models.base import Model
from shotline.models.classifier import NearestStandard
from shotline.models.emulator.model import EmulatorModel
from shotline.models.manifest import FORMAT, Manifest
from shotline.models.onnx.classifier import OnnxClassifier
from shotline.models.onnx.model import OnnxModel
from shotline.models.onnx.runner import NetworkError
from shotline.models.physics.model import PhysicsModel
from shotline.models.regression.model import Regression
from shotline.settings import locate, validate

Models = str | Path | Model | Sequence[str | Path | Model]

SHIPPED = Path(__file__).parent / "shipped"
MAX_BYTES = 256 * 2**20
MAX_MANIFEST_BYTES = 2**20

KINDS: tuple[type[Model], ...] = (
    Regression,
    EmulatorModel,
    PhysicsModel,
    OnnxModel,
    OnnxClassifier,
    NearestStandard,
)
"""Every kind of model. One that is not listed here can be neither saved nor loaded."""


def load_model(name: str | Path) -> Model:
    """Load a shipped model by its name, or a model file.

    The file holds no code. It is checked, and must give the known answers that were stored with it.

    Args:
        name: the path of an `.npz` file, or a shipped model such as "olivine-pls" or "chemcam-rocks".
            `PRESET-physics` is another name for `PRESET-rocks`.

    Returns:
        A `Model` of the file's kind, such as a `Regression` or a `PhysicsModel`.

    Raises:
        InputError: if there is no such model, or the file is damaged, too large, or of an unknown
            format or kind.
    """
    rocks = str(name).removesuffix("-physics") + "-rocks"
    is_second_name = str(name).endswith("-physics") and (SHIPPED / f"{rocks}.npz").is_file()
    path = locate(rocks if is_second_name and not Path(name).is_file() else name, SHIPPED, ".npz")
    if path.stat().st_size > MAX_BYTES:
        raise InputError(f"{path}: larger than the limit of {MAX_BYTES // 2**20} MB for a model file")
    return parse_model(path.read_bytes(), path)


def as_model(model: str | Path | Model) -> Model:
    return model if isinstance(model, Model) else load_model(model)


def parse_model(content: bytes, origin: object) -> Model:
    """A model from the bytes of its file. Errors name the `origin`."""
    try:
        arrays = read_arrays(content, MAX_BYTES)
        text = arrays.pop("manifest").tobytes()
        if len(text) > MAX_MANIFEST_BYTES:
            raise InputError(f"its manifest is over the limit of {MAX_MANIFEST_BYTES // 2**20} MB")
        fields = json.loads(text)
        version = fields["format"]
    except Exception as error:  # zipfile, zlib, numpy and json each have their own for damaged bytes
        raise InputError(f"{origin}: not a shotline model file: {error!s:.200}") from None
    if version not in range(1, FORMAT + 1):
        raise InputError(f"{origin}: model format {version!r:.20}, but this shotline reads up to {FORMAT}")
    manifest = validate(Manifest, fields, origin)
    kinds = {each.kind: each for each in KINDS}
    if manifest.kind not in kinds:
        raise InputError(
            f"{origin}: found the kind {manifest.kind!r}, expected one of {', '.join(kinds)}. "
            "A newer shotline may have written it"
        )
    try:
        model = kinds[manifest.kind](manifest, arrays, content)
        answers = model.known_answers()
        stored = model.array("check_answers", len(answers))
        if not np.allclose(answers, stored, rtol=model.tolerance, atol=model.tolerance):
            raise InputError("it does not give the known answers stored with it")
    except NetworkError as error:
        raise InputError(f"{origin}: {error}") from None
    except InputError as error:
        raise InputError(f"{origin}: damaged model: {error}") from None
    return model
