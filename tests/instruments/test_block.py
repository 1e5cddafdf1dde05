"""Finding the rows of a text file among sections, footers and other tables."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal

from shotline.errors import InputError
from shotline.instruments.readers.registry import read_recording
from shotline.instruments.readers.text.block import find_block

NM = np.round(392 + 0.05 * np.arange(80), 2)
SHOTS = np.random.default_rng(0).uniform(300, 5000, (3, 80)).round(2)


def table(*series):
    return "".join(",".join(f"{value:.2f}" for value in row) + "\n" for row in zip(*series, strict=True))


ONE = table(NM, SHOTS[0])
ROW = ",".join(map(str, SHOTS[1])) + "\n"
SETTINGS = "[GENERAL]\n" + "".join(f"  Window{n} = 1,0.00,79.00,1.00,Pixel,0\n" for n in range(30))


def frames(header, footer=""):
    return "Kinetic run\n" + "".join(header.format(n) + table(NM, SHOTS[n]) + footer for n in range(3))


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    path = tmp_path_factory.mktemp("blocks") / "burst.txt"

    def saved(content, encoding="utf-8"):
        path.write_bytes(content.encode(encoding))
        return path

    return saved


@pytest.mark.parametrize(
    "content",
    [
        f"{SETTINGS}[MEAS_DATA]\nWavelength,Line1\n{ONE}\n[AVE_DATA]\n{ROW}\n[STD_DATA]\n{ROW}",
        f">>Begin Data<<\n{ONE}>>End Data<<\n>>Begin Calibration<<\n[uJ/count]\n{table(SHOTS[1])}>>End<<\n",
        f"[Spectrum]\n{ONE}[Calibration]\n{table(NM, SHOTS[1])}",
        f"{ONE}\nFound lines\nnm,height,width\n393.3,900,0.1\n394.4,700,0.1\n",
        "Name: 01U1" + "\0" * 60 + f"\nWave,Sample\n{ONE}",
        f"Wavelength,Counts\n ,7\n ,8\n{ONE} ,9\n",
        f"Number of Pixels in Spectrum: 64\n>>>>>Begin Spectral Data<<<<<\n{ONE}",
    ],
    ids=["sections", "calibration", "calibration with an axis", "peaks", "padding", "blank ends", "spliced"],
)
def test_the_spectrum_is_found(saved, content):
    recording = read_recording(saved(content))
    assert_array_equal([recording.wavelength_nm, *recording.shots], [NM, SHOTS[0]])


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-16-be"])
def test_a_unit_is_read_in_any_encoding(saved, encoding):
    recording = read_recording(saved("Wavelength (Å),Counts\n" + table(10 * NM, SHOTS[0]), encoding))
    assert_allclose([recording.wavelength_nm, *recording.shots], [NM, SHOTS[0]])


@pytest.mark.parametrize(
    "content",
    [
        frames("\n"),
        frames("Frame {}\n"),
        frames("Time: 10:0{}\nScans to average: 1\nGate,5\nnm,counts\n"),
        frames(">>Begin<<\n", ">>End<<\n"),
    ],
    ids=["bare", "numbered", "headers", "footers"],
)
def test_blocks_of_one_shape_are_frames(saved, content):
    recording = read_recording(saved(content))
    assert_array_equal([recording.wavelength_nm, *recording.shots], [NM, *SHOTS])


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (
            f"[Dark]\n{ONE}[Sample]\n{ONE}",
            r"line 82: found '\[Sample\]' .*80 × 2 at line 2 and 80 × 2 at line 83",
        ),
        (f"[Sample]\n{ONE}[Dark mean]\n{table(SHOTS[1])}", "line 82: .* unlike blocks"),
        (f"[Dark]\nnm,counts\n{ONE}nm,counts\n{ONE}", "line 83: .* unlike blocks"),
        (f"[First]\n{ONE}[Second]\n{ROW}", "line 82: .* unlike blocks"),
        (f"Frame 1\n{table(SHOTS[0])}Frame 2\n{table(SHOTS[1])}", "line 82: .* unlike blocks"),
        (frames("Frame {}\n") + "Frame 3\n", "line 245: the file ends inside the header"),
        (ONE + "\0" * 200, "line 81"),
        ("nm,counts\n" + ONE.replace("393.00,", ","), "line 22, column 1: found an empty cell"),
        ("\uff13\uff19\uff11\uff0e\uff19,900\n" + ONE, "line 1, column 1"),
    ],
    ids=["dark", "bare dark", "dark first", "bare row", "no axis", "cut", "zeroed end", "gap", "full-width"],
)
def test_no_spectrum_is_dropped_in_silence(saved, content, message):
    with pytest.raises(InputError, match=message):
        find_block(saved(content)).numbers([0, 1])


@given(cut=st.integers(4, len(ONE) - 1))
def test_a_cut_inside_the_last_frame_is_refused(saved, cut):
    with pytest.raises(InputError):
        read_recording(saved(frames("Frame {}\nnm,counts\n")[:-cut]))


def test_rows_beyond_the_calibration_are_left_out_of_a_measured_file(measured):
    path = measured / "vendor/bwtek_neon.txt"
    rows = [line.replace(",", ".").split(";") for line in path.read_text().splitlines()[89:]]
    expected = np.array([[row[1], row[6]] for row in rows if row[1].strip()], float)
    assert_array_equal(find_block(path).numbers([1, 6]), expected)


@pytest.mark.parametrize(
    ("name", "layout"),
    [
        ("vuv_camera_copper.csv", {"delimiter": ",", "skiprows": 43, "max_rows": 4096}),
        ("avasoft7.ttt", {"delimiter": ";", "skiprows": 7}),
        ("oceanview_spliced.txt", {"skiprows": 16}),
    ],
)
def test_measured_files_give_numpys_numbers(measured, name, layout):
    block = find_block(measured / "vendor" / name)
    assert_array_equal(block.numbers(block.numeric_columns()), np.loadtxt(block.path, **layout))


def test_sixty_frames_are_not_judged_by_their_titles(saved):
    content = "".join(f"[Frame{n}]\n{ONE}" for n in range(60))
    assert_array_equal(read_recording(saved(content)).shots, [SHOTS[0]] * 60)
