"""HDF5, MAT, xlsx and JCAMP-DX, as other libraries write them."""

import zlib

import h5py
import jcamp
import numpy as np
import pytest
from scipy.io import savemat
from support.containers import (
    DARK,
    NM,
    SHOTS,
    WRITERS,
    jcamp_block,
    jcamp_link,
    save_hdf5,
    save_mat73,
    save_xlsx,
    table,
)

from shotline import InputError
from shotline.instruments.readers import ReadOptions, read_bursts, read_recording
from shotline.instruments.readers.registry import read_file
from shotline.instruments.readers.unpacking.jcamp_numbers import ordinates


def check(recording, shots=SHOTS, darks=(DARK,), nm=NM):
    np.testing.assert_array_equal(recording.shots, np.atleast_2d(shots))
    np.testing.assert_allclose(recording.wavelength_nm, nm)
    np.testing.assert_array_equal([dark for _, dark in recording.darks], darks)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "file"


@pytest.mark.parametrize("name", WRITERS)
def test_each_format_gives_shots_axis_and_dark(tmp_path, name):
    WRITERS[name](tmp_path / name)
    check(recording := read_recording(tmp_path / name))
    assert recording.targets is None and recording.level == "raw"


def test_hdf5_groups_units_times_and_positions(path):
    times, places = 1.7e9 + np.arange(3), [[0, 5], [100, 5], [200, 5]]
    arrays = {"calibration/wavelengths": 10 * NM, "run/counts": SHOTS.T, "dark/counts": DARK}
    save_hdf5(path, arrays | {"run/timestamp": times, "run/positions": places, "camera": np.ones((20, 30))})
    with h5py.File(path, "a") as file:
        file["calibration/wavelengths"].attrs["units"] = "Angstrom"
        file["run/positions"].attrs["units"] = "um"
        file.attrs["operator"] = "Ada"
        file["run/loop"] = file["run"]
    check(recording := read_recording(path))
    assert recording.times.tolist() == times.tolist()
    assert recording.meta == {"operator": "Ada", "y_mm": 0.005}
    assert [each["x_mm"] for each in recording.shot_meta] == [0, 0.1, 0.2]


def test_unlike_arrays_are_listed_and_can_be_picked(path):
    save_hdf5(path, {"wl": NM, "before": SHOTS, "after": SHOTS + 1, "off": DARK})
    with pytest.raises(InputError, match=r"after \(3 × 120\), before \(3 × 120\), off \(120\).*--columns"):
        read_recording(path)
    check(read_file(path, ReadOptions(columns="before,dark=off")))


def test_numbered_arrays_are_shots_and_groups_are_samples_or_channels(path):
    save_hdf5(path, {"wl": NM, "bg": DARK} | {f"shot_{n}": s for n, s in zip((1, 2, 10), SHOTS, strict=True)})
    ((_, burst),) = read_bursts(path)
    check(burst)
    save_hdf5(
        path, {"wl": NM, "a/spectra": SHOTS, "a/dark": DARK, "b/spectra": SHOTS + 1, "b/dark": DARK + 1}
    )
    bursts = dict(read_bursts(path))
    check(bursts["a"])
    check(bursts["b"], SHOTS + 1, [DARK + 1])
    save_hdf5(path, {"ch1/wl": NM + 9, "ch1/data": SHOTS + 1, "ch2/wl": NM, "ch2/data": SHOTS})
    check(read_recording(path), np.hstack([SHOTS, SHOTS + 1]), [], np.r_[NM, NM + 9])


def test_a_cube_is_a_raster_and_x_beside_y_an_axis(path):
    save_hdf5(path, {"wl": NM, "cube": [SHOTS, SHOTS + 1]})
    check(read_recording(path), np.vstack([SHOTS, SHOTS + 1]), [])
    save_hdf5(path, {"x": NM, "y": SHOTS[0]})
    check(read_recording(path), SHOTS[0], [])


def test_matlab_struct_arrays_and_text(path):
    scans = np.array([(NM, shot) for shot in SHOTS], [("lambda", object), ("intensity", object)])
    savemat(path, {"scans": scans, "dark": DARK, "operator": "Ada"}, appendmat=False)
    check(recording := read_recording(path))
    assert recording.meta == {"operator": "Ada"} and recording.targets is None
    save_mat73(path, {"wl": NM, "I": SHOTS.T, "operator": "Ada"})
    check(recording := read_recording(path), darks=[])
    assert recording.meta == {"operator": "Ada"}


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        (lambda file, other: file.__setitem__("dark", h5py.ExternalLink(other, "spectra")), "another file"),
        (lambda file, other: file.create_dataset("a", (9,), "u1", external=[(other, 0, 9)]), "another file"),
        (lambda file, _: file.create_dataset("a", (10**6, 10**6), "f8", compression="gzip"), "limit"),
        (lambda file, _: file.create_dataset("shots", (5, 120), "f8", chunks=(1, 120)), "never written"),
        (lambda file, _: file["wavelength"].attrs.create("units", "1/cm"), "wavenumbers"),
    ],
)
def test_hdf5_refusals(path, fault, message):
    WRITERS["a.h5"](other := path.with_name("other"))
    save_hdf5(path, {"wavelength": NM, "spectra": SHOTS})
    with h5py.File(path, "a") as file:
        fault(file, str(other))
    with pytest.raises(InputError, match=message):
        read_recording(path)


@pytest.mark.parametrize(("kind", "user_block"), [("<f8", 0), (">f4", 512), ("<u2", 512), (">i4", 0)])
def test_a_large_plain_dataset_reads_as_h5py_reads_it(path, kind, user_block):
    with h5py.File(path, "w", userblock_size=user_block) as file:
        file["wavelength"], file["spectra"] = NM, np.tile(SHOTS, (50, 1)).astype(kind)
    check(read_recording(path), np.tile(SHOTS, (50, 1)), [])


def test_a_dataset_of_twelve_bits_in_sixteen_is_not_taken_for_plain_numbers(path):
    (kind := h5py.h5t.STD_U16LE.copy()).set_precision(12)
    kind.set_offset(4)
    shots = np.tile(SHOTS, (50, 1)) // 4
    with h5py.File(path, "w") as file:
        file["wavelength"] = NM
        h5py.h5d.create(file.id, b"spectra", kind, h5py.h5s.create_simple(shots.shape))
        file["spectra"][...] = shots
    check(read_recording(path), shots, [])


def test_a_mat_bomb_is_refused_by_its_tag(path):
    WRITERS["v7.mat"](path := path.with_suffix(".mat"))
    packed = zlib.compress(np.array([14, 2**31], "<u4").tobytes() + bytes(1000))
    path.write_bytes(path.read_bytes() + np.array([15, len(packed)], "<u4").tobytes() + packed)
    with pytest.raises(InputError, match="unpacks to 2,147"):
        read_recording(path)


def test_sheets_with_titles_notes_and_a_dark(path):
    def sheet(*shots):
        rows = table(["Wavelength (nm)", *(f"shot{n}" for n in range(len(shots)))], NM, *shots)
        return [["Measured on Monday"], [], *([None, *row] for row in rows)]

    sheets = {
        "Notes": [["Gate", 2]],
        "basalt": sheet(*SHOTS),
        "granite": sheet(SHOTS[0]),
        "Dark": sheet(DARK),
        "Assays": [["sample", "SiO2", "MgO"], *([f"s{n}", 50.5, 3.1] for n in range(70))],
    }
    save_xlsx(path, sheets)
    bursts = dict(read_bursts(path))
    assert list(bursts) == ["basalt", "granite"]
    check(bursts["basalt"])
    check(bursts["granite"], SHOTS[0])
    sheets["granite"][50][2] = "oops"
    save_xlsx(path, sheets)
    with pytest.raises(InputError, match=r"file, sheet 'granite', line 51.*oops"):
        read_recording(path)


@pytest.mark.parametrize(
    "lines",
    [
        "1 1 2 3 3 2 1 0 -1 -2 -3",
        "1+1+2+3+3+2+1+0-1-2-3",
        "1ABCCBA@abc",
        "1ABCTBA@abc",
        "1AJJ%jjjjjj",
        "1AJT%jX",
        "1AJT\n3C%jX\n10c",
        "1 1E+00 2 30e-01\n4CjX",
    ],
)
def test_each_compressed_form(lines):
    assert ordinates(lines, 10).tolist() == [1, 2, 3, 3, 2, 1, 0, -1, -2, -3]


def test_long_repeats_and_damage():
    assert ordinates("1A0JS2", 13).tolist() == list(range(10, 23))
    for lines, message in ("1AJT\n3D", "check"), ("1As99999999999", "more points"), ("1 2 ?", "convert"):
        with pytest.raises(ValueError, match=message):
            ordinates(lines, 10)


def test_xydata_agrees_with_the_jcamp_package(path):
    def letter(value, letters):
        return letters[9 + int(np.sign(value)) * int(str(abs(value))[0])] + str(abs(value))[1:]

    y = SHOTS[0].astype(int)
    lines = "\n".join(
        f"{3980 - at / 2}{letter(y[at], 'ihgfedcba@ABCDEFGHI')}"
        + "".join(letter(step, "rqponmlkj%JKLMNOPQR") for step in np.diff(y[at : at + 11]))
        for at in range(0, 120, 10)
    )
    block = jcamp_block("a", y, "ANGSTROMS", 10 * NM[::-1], lines)
    path.write_text(
        block.replace("##XYDATA", "##YFACTOR= 0.5\n##LONGDATE= 2024/03/01 12:00:00 +0000\n##XYDATA")
    )
    theirs = jcamp.readfile(path)
    check(recording := read_recording(path), theirs["y"][::-1], [], theirs["x"][::-1] / 10)
    assert recording.times.tolist() == [1709294400]


def test_jcamp_blocks_and_units(path):
    others = jcamp_block("Export: DARK SPECTRUM", DARK), jcamp_block("Export: REFERENCE SPECTRUM", SHOTS[1])
    path.write_text(jcamp_link(jcamp_block("dark basalt", SHOTS[0]), *others))
    check(read_recording(path), SHOTS[0])
    path.write_text(jcamp_link(jcamp_block("PROCESSED SPECTRUM", SHOTS[0] - DARK), *others))
    check(recording := read_recording(path), SHOTS[0] - DARK, [])
    assert recording.level == "dark-subtracted"
    path.write_text(jcamp_block("a", SHOTS[0], "1/CM"))
    with pytest.raises(InputError, match="wavenumbers"):
        read_recording(path)


def test_arrays_pair_by_number_but_not_by_numpy_s_own_names(path):
    save_hdf5(path, {"wl1": NM, "spectra1": SHOTS, "wl2": NM + 9, "spectra2": SHOTS + 1})
    check(read_recording(path), np.hstack([SHOTS, SHOTS + 1]), [], np.r_[NM, NM + 9])
    np.savez(path := path.with_suffix(".npz"), NM, SHOTS[0], DARK)
    with pytest.raises(InputError, match=r"arr_1.*arr_2.*--columns"):
        read_recording(path)


def test_no_other_array_stands_in_for_the_spectra(path):
    save_hdf5(path, {"wl": NM, "spectra": SHOTS[:, :100], "response": SHOTS[0]})
    with pytest.raises(InputError, match="does not fit"):
        read_recording(path)
    save_hdf5(path, {"wl": NM, "spectra": SHOTS - DARK, "raw": SHOTS, "dark": DARK})
    with pytest.raises(InputError, match=r"spectra.*raw.*--columns"):
        read_recording(path)


def test_an_array_named_shots_is_read_whatever_lies_beside_it(tmp_path):
    np.savez(tmp_path / "a.npz", shots=SHOTS, raw=2 * SHOTS, wavelength_nm=NM, dark=DARK)
    check(read_recording(tmp_path / "a.npz"))
