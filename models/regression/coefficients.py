"""Taking over a linear model that another tool has fitted."""

from pathlib import Path

import numpy as np

from shotline.arrays import Floats
from shotline.errors import InputError
from shotline.instruments.description import Instrument
from shotline.instruments.readers.text.cells import Sheet, read_sheet
from shotline.instruments.recording import Normalization
from shotline.models.base import grid_arrays, grid_points
from shotline.models.manifest import Manifest
from shotline.models.regression.model import Regression
from shotline.settings import validate


def import_coefficients(
    path: str | Path, instrument: Instrument, normalize: Normalization, unit: str = "wt%"
) -> Regression:
    """Make a model from the coefficients of a linear regression that another tool has fitted.

    Args:
        path: a text table. Its header is such as `wavelength,SiO2,MgO`. Each row has a wavelength in nm
            and a coefficient for each output, and one row has `intercept` in place of a wavelength.
        instrument: every wavelength must lie on its grid.
        normalize: how the training spectra were scaled: "none", "l2", "total" or "channel-sum".
            Only the listed wavelengths take part, in the normalisation too.
        unit: that of every output.

    Returns:
        A `Regression` with the file's name, ready to use or to `save`. It gives no intervals.

    Raises:
        InputError: if the table is malformed, or a wavelength is off the grid or listed twice.
    """
    path = Path(path)
    names, intercept, table = _read(read_sheet(path))
    table = table[np.argsort(table[:, 0])]
    points = grid_points(table[:, 0], instrument, path)
    if (repeated := np.flatnonzero(np.diff(points) == 0)).size:
        raise InputError(f"{path}: {table[repeated[0], 0]:.3f} nm is listed twice")
    fields = {
        "name": path.stem,
        "kind": Regression.kind,
        "method": "imported",
        "instrument": instrument.name,
        "outputs": [{"name": name, "unit": unit} for name in names],
        "normalize": normalize,
        "trained_on": "unknown",
        "description": f"Imported from {path.name}.",
        "settings": {"continuum_removed": instrument.chain.remove_continuum},
    }
    arrays = grid_arrays(instrument, points, np.linspace(1, 2, len(points)))
    arrays |= {"coefficients": table[:, 1:].T, "intercept": intercept}
    return Regression(validate(Manifest, fields, path), arrays)


def _read(sheet: Sheet) -> tuple[list[str], Floats, Floats]:
    """The outputs' names, the intercepts (outputs,) and the table (points, 1 + outputs)."""
    rows = [row for row in sheet.rows if len(row.cells) > 1]
    top = next((i for i, row in enumerate(rows) if row.cells[0].lower().startswith(("wave", "wvl"))), None)
    if top is None:
        raise InputError(f"{sheet.path}: expected a header such as wavelength,SiO2")
    header = rows[top]
    body = [row for row in sheet.rows if row.line > header.line]
    for row in body:
        if len(row.cells) != len(header.cells):
            raise InputError(
                f"{sheet.path}, line {row.line}: {len(row.cells)} cells, expected {len(header.cells)}"
            )
    intercepts = [row for row in body if row.cells[0].lower() == "intercept"]
    if len(intercepts) != 1 or len(body) < 2:
        raise InputError(
            f"{sheet.path}: expected rows of coefficients and one row named intercept (0 if there is none)"
        )
    columns = range(len(header.cells))
    table = [[sheet.number(row, column) for column in columns] for row in body if row is not intercepts[0]]
    intercept = [sheet.number(intercepts[0], column) for column in columns[1:]]
    return list(header.cells[1:]), np.array(intercept), np.array(table)
