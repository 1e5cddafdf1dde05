"""Andor SIF, Princeton SPE, FITS and IDL files, and the formats that are refused by name."""

import gzip
import io
import pickle
import re
import zipfile

import numpy as np
import pytest
from astropy.io import fits
from numpy.testing import assert_allclose, assert_array_equal
from support import camera_files as made
from support.camera_files import DARK, NM, SHOTS, START_S, fits_file, fits_table

from shotline import InputError
from shotline.instruments.readers import read_recording
from shotline.instruments.readers.formats import andor, princeton

SAMPLES = made.samples()
IMAGES = np.stack([SHOTS, 2 * SHOTS], axis=1)
WCS = {"CRVAL1": 3920.0, "CDELT1": 0.5, "CRPIX1": 1, "CUNIT1": "Angstrom"}
EVEN_NM = 392 + 0.05 * np.arange(120)


@pytest.fixture
def read(tmp_path):
    def read(content, name="file", **options):
        (tmp_path / name).write_bytes(content)
        return read_recording(tmp_path / name, **options)

    return read


@pytest.mark.parametrize("name", SAMPLES)
def test_each_format_gives_its_shots_and_axis_without_a_suffix(read, name):
    recording = read(SAMPLES[name])
    assert_array_equal(recording.shots, SHOTS)
    assert_allclose(recording.wavelength_nm, NM, rtol=1e-12)


def test_measured_sif(measured):
    recording = read_recording(path := measured / "vendor/andor_kinetic.sif")
    assert_array_equal(
        recording.shots, np.frombuffer(path.read_bytes()[-409_608:-8], "<f4").reshape(100, 1024)
    )
    sif_parser = pytest.importorskip("sif_parser")
    assert_allclose(
        recording.wavelength_nm, sif_parser.utils.extract_calibration(sif_parser.np_open(path)[1])
    )
    assert recording.times[[0, -1]].tolist() == [1591783221, 1591783221 + 99 * 20]
    assert (recording.meta["delay_ns"], recording.meta["gate_ns"]) == (102503, 50)


def test_measured_spe(measured):
    recording = read_recording(path := measured / "vendor/lightfield.spe")
    assert_array_equal(recording.shots, [np.fromfile(path, "<f4", 512, offset=4100)])
    listed = re.search(rb"<Wavelength [^>]*>([^<]*)", path.read_bytes())[1]
    assert_array_equal(recording.wavelength_nm, [*map(float, listed.split(b","))])
    assert recording.meta == {"exposure_s": 3, "detector_temperature_c": -47}


def test_a_sif_background_is_a_dark_and_a_reference_is_not(read):
    recording = read(made.sif(background=DARK[None, None], reference=SHOTS[:1, None]))
    ((place, dark),) = recording.darks
    assert place == 0 and np.array_equal(dark, DARK) and recording.level == "raw"
    assert (recording.times - START_S).tolist() == [0, 0.5, 1]
    assert not read(made.sif(reference=SHOTS[:1, None])).darks


def test_a_background_is_not_taken_off_twice(read):
    solis = made.sif(background=DARK[None, None], quantity="Counts (Bg Corrected)")
    for content in solis, made.spe2(corrected=True), made.spe3(corrected=True):
        assert (read(content).level, read(content).darks) == ("dark-subtracted", [])


def test_images_are_summed_and_clipped_rows_are_marked(read):
    images = IMAGES.copy()
    images[1, 0, 7] = 65535
    for content in made.sif(images), made.spe2(images), made.spe3([(0, 1, images)]), fits_file(images, **WCS):
        assert_array_equal(read(content).shots, images.sum(axis=1))
        assert np.argwhere(read(content).saturated).tolist() == [[1, 7]]
        assert_array_equal(read(content, shots_in="rows").shots, images.reshape(6, 120))


def test_cropped_binned_and_reversed_sensors(read):
    centres_nm = NM[20:].reshape(50, 2).mean(axis=1)
    for content in made.sif(SHOTS[:, None, :50], first=21, xbin=2), made.spe3([(20, 2, SHOTS[:, None, :50])]):
        assert_allclose(read(content).wavelength_nm, centres_nm, atol=1e-6, rtol=0)
    recording = read(made.sif(background=DARK[None, None], polynomial=(398, -0.05, 0, 0)))
    assert_allclose(recording.wavelength_nm, EVEN_NM)
    assert_array_equal([*recording.shots, recording.darks[0][1]], np.vstack([SHOTS, DARK])[:, ::-1])
    assert read(made.sif(polynomial=(0, 1, 0, 0), axis="Pixel number")).wavelength_nm is None


def test_spe_times_gates_and_regions(read):
    assert read(made.spe2()).times.tolist() == [START_S] * 3
    recording = read(made.spe3([(70, 1, SHOTS[:, None, 70:]), (0, 1, SHOTS[:, None, :40])]))
    assert_array_equal(recording.shots, np.delete(SHOTS, np.s_[40:70], axis=1))
    assert_array_equal(recording.wavelength_nm, np.delete(NM, np.s_[40:70]))
    assert recording.channel_pixels == (40, 50) and (recording.times - START_S).tolist() == [0, 0.5, 1]
    assert [each["delay_ns"] for each in recording.shot_meta] == [1000, 1100, 1200]
    assert recording.meta["gate_ns"] == 50


def test_a_sif_header_has_a_limit(read, monkeypatch):
    monkeypatch.setattr(andor, "MAX_HEADER_BYTES", 300)
    with pytest.raises(InputError, match="over 300 bytes"):
        read(made.sif())


@pytest.mark.parametrize("kind", ["u1", "i1", "i2", "u2", "i4", "u4", "i8", "f4", "f8"])
def test_a_fits_image_of_any_type_keeps_its_values(read, kind):
    assert_array_equal(read(fits_file((SHOTS // 100).astype(kind), **WCS)).shots, SHOTS // 100)


def test_spe_names_its_extra(read, monkeypatch):
    monkeypatch.setattr(princeton, "find_spec", lambda name: None)
    with pytest.raises(InputError, match=r"\[spe\]"):
        read(made.spe2())


@pytest.mark.parametrize(
    "cards",
    [
        WCS | {"CTYPE1": "WAVE"},
        {"CTYPE1": "WAVE", "CRVAL1": 3.95e-7, "CRPIX1": 61, "CD1_1": 5e-11},
        {"CTYPE1": "WAVE-LOG", "CRVAL1": 0.392, "CRPIX1": 1, "CDELT1": 5e-5, "CUNIT1": "um"},
    ],
)
def test_world_coordinates_agree_with_wcslib(read, cards):
    from astropy.wcs import WCS

    metres = WCS(fits.Header(list(cards.items()))).wcs_pix2world(np.arange(120), 0)[0]
    assert_allclose(read(fits_file(SHOTS, **cards)).wavelength_nm, 1e9 * metres)


def test_fits_images(read):
    bare = read(fits_file(SHOTS))
    assert np.array_equal(bare.shots, SHOTS) and bare.wavelength_nm is None
    warming = SHOTS + 100 * np.arange(3)[:, None]  # each column rises, and is still no axis
    assert_array_equal(read(fits_file(warming)).shots, warming)
    assert_array_equal(read(fits_file(np.vstack([NM, SHOTS]).T)).shots, SHOTS)
    upright = {key.replace("1", "2"): value for key, value in WCS.items()}
    assert_array_equal(read(fits_file(SHOTS.T, CTYPE2="AWAV", **upright)).shots, SHOTS)
    named = [fits.ImageHDU(a, name=n) for n, a in {"WAVELENGTH": NM, "DARK": DARK, "IVAR": SHOTS}.items()]
    recording = read(fits_file(SHOTS, *named, FRAME="2023-11-14T22:13:20.000", KCT=0.5, EXPOSURE=0.01))
    assert_array_equal([recording.wavelength_nm, recording.darks[0][1]], [NM, DARK])
    assert (recording.times - START_S).tolist() == [0, 0.5, 1] and recording.meta == {"exposure_s": 0.01}


def test_fits_tables(read):
    recording = read(
        fits_file(None, fits_table(units={"WAVE": "Angstrom"}, WAVE=10 * NM, FLUX=SHOTS[0], ERR=DARK))
    )
    assert_allclose([recording.wavelength_nm, *recording.shots], [NM, SHOTS[0]])
    rows = fits_table(
        units={"x": "um"}, wavelength=[NM] * 3, counts=SHOTS, x=[0, 100, 200], sample=list("aab")
    )
    recording = read(fits_file(None, rows))
    assert_array_equal([recording.wavelength_nm, *recording.shots], [NM, *SHOTS])
    assert recording.targets == tuple("aab") and recording.shot_meta[2] == {"x_mm": 0.2}


def test_calibrated_idl_files(read):
    average = made.by_channel("a{}", SHOTS.mean(axis=0)) | made.by_channel("def{}", NM)
    recording = read(
        made.idl(**average, **made.by_channel("{}", SHOTS.T)), "CL5_398645626CCS_F0030004CCAM02013P3.SAV"
    )
    assert (len(recording.shots), recording.level, recording.channel_pixels) == (
        3,
        "calibrated",
        (40, 40, 40),
    )
    assert recording.meta["sequence"] == "ccam02013"
    assert_array_equal(read(made.idl(**average)).shots, [SHOTS.mean(axis=0)])


def zipped(name, text):
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        archive.writestr(name, text)
    return content.getvalue()


REFUSED = [
    ("a.sif", made.sif(IMAGES, tracks=2), "2 tracks.*--shots-in rows"),
    ("a.sif", made.sif(IMAGES, polynomial=(0, 1, 0, 0)), "an image of 2 × 120"),
    ("a.sif", made.sif(axis="Raman shift"), "Raman shift"),
    ("a.sif", made.sif(quantity="%Transmittance"), "Transmittance"),
    ("a.spe", made.spe3([(0, 1, SHOTS[:, None])] * 2), "2 tracks"),
    ("a.spe", made.spe3([(0, 1, SHOTS[:, None, :60]), (30, 1, SHOTS[:, None, :60])]), "2 regions"),
    ("a.fits", fits_file(SHOTS, CTYPE1="FREQ", **WCS), "FREQ"),
    ("a.fits", fits_file(SHOTS, **WCS | {"CUNIT1": "eV"}), "eV"),
    ("a.fits", fits_file(SHOTS, NEXTEND=1), "0 of its 1 extensions"),
    ("a.sav", made.idl(**made.by_channel("{}", SHOTS.T)), "no defuv"),
    ("a.spc", b"\0K\0\x80" + bytes(600), "Galactic"),
    ("a", b"AVS84\1" + bytes(99), "Avantes.*ASCII"),
    ("a.ROH", bytes(99), "Avantes"),
    ("a.ProcSpec", zipped("ps_1.xml", "<a/>"), "OceanView"),
    ("a.0", b"\n\n\xfe\xfe" + bytes(99), "OPUS"),
    ("a", b"WDF1" + bytes(99), "Renishaw"),
    ("a.l6s", bytes(99), "Horiba"),
    ("a.spf2", bytes(99), "Thorlabs"),
    ("a", b"TDSm\x0e" + bytes(99), "TDMS"),
    ("a", b"\xd0\xcf\x11\xe0" + bytes(99), "old Excel"),
    ("a", zipped("mimetype", "application/vnd.oasis.opendocument.spreadsheet"), "OpenDocument"),
    ("a", b"PAR1\x15\4", "Parquet"),
    ("a", b"CDF\1" + bytes(99), "netCDF"),
    *[("a", pickle.dumps(SHOTS, protocol), "pickle") for protocol in (2, 5)],
    ("a.csv.gz", gzip.compress(b"1,2"), "gzip.*Unpack"),
    ("a.zip", zipped("a.csv", "1,2"), "zip archive.*Unpack"),
    ("a", b"\x89PNG\r\n", "PNG"),
    ("a", b"%PDF-1.7\n", "PDF"),
]


@pytest.mark.parametrize(("name", "content", "words"), REFUSED, ids=[words for *_, words in REFUSED])
def test_refusals_name_what_was_found(read, name, content, words):
    with pytest.raises(InputError, match=f"{name}: .*{words}"):
        read(content, name)


@pytest.mark.parametrize("name", ["a.xls", "a.spc", "a.spe"])
def test_text_is_read_under_the_suffix_of_a_binary_format(read, name):
    text = "".join(f"{nm}\t{count}\n" for nm, count in zip(NM, SHOTS[0], strict=True))
    assert_array_equal(read(text.encode(), name).shots, SHOTS[:1])
