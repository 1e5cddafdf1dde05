import subprocess
import sys

import numpy as np
import pytest

from shotline.instruments.description import Channel, Instrument
from shotline.instruments.files import load_instrument
from shotline.models.plasma.reference import simulated_reference


def spectrometer(polynomial_nm, medium="vacuum"):
    channel = Channel(name="only", pixels=1001, polynomial_nm=polynomial_nm, fwhm_nm=0.1)
    return Instrument(name="test", medium=medium, channels=(channel,))


@pytest.mark.parametrize("spot", [1, 2, 3])
def test_the_rock_resembles_a_measured_basalt(measured, spot):
    file = measured / "chemcam" / f"chemcam_bhvo2_loc{spot}_spectrum.csv"
    basalt = np.loadtxt(file, delimiter=",", skiprows=1)[:, 1]
    rock = simulated_reference(load_instrument("chemcam"), "rock")
    for ours, theirs in zip(np.split(rock, 3), np.split(basalt, 3), strict=True):
        assert np.corrcoef(ours, theirs)[0, 1] > 0.8


@pytest.mark.parametrize(("medium", "calcium_nm"), [("vacuum", 393.478), ("air", 393.366)])
def test_lines_lie_at_the_wavelengths_of_the_medium(medium, calcium_nm):
    instrument = spectrometer((390, 0.005), medium)
    rock = simulated_reference(instrument, "rock")
    assert instrument.wavelength_nm[rock > 0.8].mean() == pytest.approx(calcium_nm, abs=0.01)


def test_a_falling_axis_gives_the_mirrored_titanium_spectrum():
    instrument = spectrometer((320, 0.03))
    rising = simulated_reference(instrument, "titanium")
    assert instrument.wavelength_nm[rising.argmax()] == pytest.approx(335.02, abs=0.1)
    np.testing.assert_allclose(
        simulated_reference(spectrometer((350, -0.03)), "titanium")[::-1], rising, 1e-6
    )


def test_no_heavy_library_is_imported():
    code = "import sys, shotline.models.plasma.reference; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert not {"sklearn", "pandas", "scipy.special", "scipy.signal", "scipy.optimize"} & set(loaded.split())
