"""Taking over a model that another tool has fitted."""

import warnings
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import get_args

from shotline.arguments import as_list
from shotline.calibration.dataset import Dataset, Table, collect_table
from shotline.calibration.imported.network import import_network
from shotline.calibration.tables.class_table import read_classes
from shotline.errors import InputError
from shotline.instruments.description import Instrument
from shotline.instruments.readers import ReadOptions
from shotline.instruments.readers.takes import DETECT, as_instrument
from shotline.instruments.recording import Normalization
from shotline.models.base import Model
from shotline.models.regression.coefficients import import_coefficients
from shotline.progress import Progress, no_progress


def import_model(
    path: str | Path,
    instrument: str | Path | Instrument,
    normalize: Normalization | None = None,
    unit: str | Sequence[str] = (),
    *,
    quantities: str | Sequence[str] = (),
    standards: Table | None = None,
    unseen: bool = False,
    reading: ReadOptions = DETECT,
    progress: Progress = no_progress,
    on_remark: Callable[[str], None] = warnings.warn,
) -> Model:
    """Make a model from an ONNX regressor or classifier, or from the coefficients of a linear regression.

    Args:
        path: an `.onnx` file, whose input is the instrument's clean spectrum. Or a text table with a header
            such as `wavelength,SiO2,MgO`, a row for each wavelength in nm, and a row `intercept`.
        instrument: a preset's name, the path of an instrument file, or an `Instrument`.
        normalize: how the training spectra were scaled: "none", "l2", "total" or "channel-sum". A table
            needs it. A network's is by default what its constants or the standards show, or else the
            instrument's, as in `ChainTransformer`.
        unit: that of every output, or for a network one for each. By default the standards', or "wt%".
        quantities: the names of a network's outputs, in order. By default the columns of the standards
            that they match, or else the network's own names, or the file's. For a classifier, new names
            for its classes.
        standards: a table as `train` takes it, which gives a network intervals and a domain. A classifier's
            has a column `class`, and lets it answer "unknown".
        unseen: the network was not trained on those samples, so even very small errors are believed.
        reading, progress, on_remark: as for `train`.

    Returns:
        A `Model` with the file's name, ready to use or to `save`.

    Raises:
        InputError: if the file is malformed or does not fit the instrument, or if the network fails, hangs,
            or needs other files or custom operators.
    """
    path, instrument = Path(path), as_instrument(instrument)
    units, names = as_list(unit), as_list(quantities)
    if normalize not in (allowed := (*get_args(Normalization), None)):
        raise InputError(f"normalize: found {normalize!r:.40}, expected one of {allowed}")
    if path.suffix.lower() == ".onnx":
        collect = None if standards is None else partial(_collect, standards, instrument, reading, progress)
        try:
            return import_network(path, instrument, normalize, names, units, collect, unseen, on_remark)
        except InputError as error:
            raise InputError(f"{path}: {error}") from None
    if names or standards is not None or len(units) > 1:
        raise InputError(f"{path}: quantities, standards and several units are for .onnx files")
    if normalize is None:
        raise InputError(f"{path}: coefficients need --normalize: none, l2, total or channel-sum")
    return import_coefficients(path, instrument, normalize, *units)


def _collect(
    table: Table, instrument: Instrument, reading: ReadOptions, progress: Progress, of_classes: bool
) -> Dataset:
    if of_classes and isinstance(table, str | Path):
        table, _ = read_classes(table)
    return collect_table(table, instrument, reading, progress, assays=not of_classes)
