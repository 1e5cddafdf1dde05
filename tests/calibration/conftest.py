import pytest

import shotline
from shotline.calibration.dataset import collect
from shotline.calibration.standards import read_standards
from shotline.instruments.draft import draft_instrument


@pytest.fixture(scope="session")
def standards_of(measured):
    """Gives a table's dataset, on the instrument that `instrument init` drafts from one file."""

    def standards_of(table, file):
        instrument = draft_instrument(shotline.read_recording(next(measured.glob(file))))
        standards = read_standards(measured / table)
        return collect(instrument, standards.takes(instrument), standards.units)

    return standards_of
