import numpy as np
import pytest

from shotline.instruments.description import Instrument


@pytest.fixture(scope="session")
def library():
    """The benchmark's peer, which serves as the oracle here."""
    from support import library_chain

    return library_chain


@pytest.fixture(scope="session")
def describe():
    """An instrument from each channel's (pixels, first wavelength, step)."""

    def describe(*channels, each=None, **settings):
        tables = [
            {"name": f"c{index}", "pixels": pixels, "polynomial_nm": (first_nm, step_nm)} | (each or {})
            for index, (pixels, first_nm, step_nm) in enumerate(channels)
        ]
        return Instrument(name="test", channels=tables, **settings)

    return describe


@pytest.fixture(scope="session")
def rock():
    """(pixels,) counts without noise: a line every 20 pixels or so, on a continuum. A seed is a rock."""

    def rock(pixels, drift_px=0.0, seed=0, continuum=500.0):
        pixel, lines = np.arange(pixels), pixels // 20 + 1
        centres = np.random.default_rng(0).uniform(0, pixels, lines) + drift_px
        heights = np.minimum(np.random.default_rng(seed).lognormal(6, 1.2, lines), 15_000)
        counts = continuum * np.sin(np.pi * pixel / pixels) ** 2
        for centre, height in zip(centres, heights, strict=True):
            near = slice(max(int(centre) - 10, 0), max(int(centre) + 11, 0))
            counts[near] += height * np.exp(-0.5 * ((pixel[near] - centre) / 1.2) ** 2)
        return counts

    return rock


@pytest.fixture(scope="session")
def noisy():
    """(shots, pixels): counts with shot and read noise."""

    def noisy(counts, shots=1, seed=0):
        return counts + np.random.default_rng(seed).normal(size=(shots, len(counts))) * np.sqrt(64 + counts)

    return noisy
