"""`read_recording` on simulated noise in each format, beside the library that only fetches its numbers."""

import time
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import h5py
import jcamp
import numpy as np
import pandas as pd
import sif_parser
from astropy.io import fits
from scipy.io import loadmat, savemat
from spexread import read_spe_file
from support import camera_files, containers

from shotline import read_recording
from speed.costs import least_s, scratch
from speed.row import Row


def save_csv(path, nm, shots):
    header = ",".join(["wavelength", *(f"shot{number + 1}" for number in range(len(shots)))])
    np.savetxt(path, np.vstack([nm, shots]).T, fmt="%.4f", delimiter=",", header=header, comments="")


def save_hdf5(path, nm, shots):
    with h5py.File(path, "w") as file:
        file["wavelength"], file["spectra"] = nm, shots


def load_hdf5(path):
    with h5py.File(path) as file:
        return file["wavelength"][()], file["spectra"][()]


def save_mat(path, nm, shots):
    """Compressed, as MATLAB saves by default."""
    savemat(path, {"wavelength": nm, "spectra": shots.round()}, do_compression=True)


def save_xlsx(path, nm, shots):
    titles = ["wavelength", *(f"shot{number + 1}" for number in range(len(shots)))]
    pd.DataFrame(np.vstack([nm, shots]).T.round(4), columns=titles).to_excel(path, index=False)


def save_sif(path, nm, shots):
    path.write_bytes(camera_files.sif(shots[:, None]))


def save_spe(path, nm, shots):
    path.write_bytes(camera_files.spe3([(0, 1, shots[:, None])], nm=nm))


def save_fits(path, nm, shots):
    path.write_bytes(camera_files.fits_file(shots.astype("f4"), CRVAL1=nm[0], CDELT1=nm[1] - nm[0], CRPIX1=1))


def load_fits(path):
    """In this machine's byte order, as shotline gives it."""
    return fits.getdata(path).astype("f4")


def save_jcamp(path, nm, shots):
    counts = shots[0].astype(int)
    lines = (" ".join(map(str, [nm[at], *counts[at : at + 10]])) for at in range(0, len(nm), 10))
    path.write_text(containers.jcamp_block("rock", counts, x=nm, lines="\n".join(lines)))


class Format(NamedTuple):
    """`shape` is that of the shots, and `tenth` that of the file which shows the growth."""

    suffix: str
    what: str
    shape: tuple[int, int]
    tenth: tuple[int, int]
    save: Callable
    against: str
    load: Callable


load_csv = partial(np.loadtxt, delimiter=",", skiprows=1)
FORMATS = [
    Format("csv", "a tall text table", (1, 200_000), (1, 20_000), save_csv, "`np.loadtxt`", load_csv),
    Format("h5", "HDF5", (2000, 4096), (200, 4096), save_hdf5, "h5py", load_hdf5),
    Format("mat", "MAT", (500, 4096), (50, 4096), save_mat, "scipy", loadmat),
    Format("xlsx", "xlsx", (10, 6000), (10, 600), save_xlsx, "pandas with openpyxl", pd.read_excel),
    Format("sif", "Andor SIF", (1000, 1024), (100, 1024), save_sif, "sif-parser", sif_parser.np_open),
    Format("spe", "Princeton SPE", (1000, 1024), (100, 1024), save_spe, "spexread", read_spe_file),
    Format("fits", "FITS", (2000, 4096), (200, 4096), save_fits, "astropy", load_fits),
    Format("jdx", "JCAMP-DX", (1, 40_000), (1, 4000), save_jcamp, "jcamp", jcamp.readfile),
]


def saved(kind, shape):
    path = scratch(f"{shape[0]}x{shape[1]}.{kind.suffix}")
    kind.save(path, np.linspace(200, 900, shape[1]), np.random.default_rng(0).normal(1000, 30, shape))
    assert read_recording(path).shots.shape == shape
    return path


def rows(quick):
    for kind in FORMATS:
        whole, tenth = saved(kind, kind.shape), saved(kind, kind.tenth)
        calls = partial(read_recording, whole), partial(kind.load, whole), partial(read_recording, tenth)
        # By the wall clock, since some formats are parsed in a second process.
        ours, peer, small = 1000 * least_s(*calls, rounds=5 if quick else 15, clock=time.perf_counter)
        what = "Reading {}, {:,} × {:,}".format(kind.what, *kind.shape)
        target = {"at_most": 3} if kind.suffix == "csv" else {"at_least": 1}
        yield Row(f"read_{kind.suffix}", what, "ms", ours, kind.against, peer, growth=ours / small, **target)
