"""From what a user types to a place on the instrument. Wavelengths here are NIST's."""

import pytest

import shotline
from shotline.errors import InputError
from shotline.instruments.description import Instrument
from shotline.models.lines.names import parse_name
from shotline.models.lines.plan import LinePlan

CHEMCAM = shotline.load_instrument("chemcam")


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("Li 670.8", ("Li", None, 670.8)),
        (" LI670,8 nm", ("Li", None, 670.8)),
        ("li i 670.8", ("Li", 0, 670.8)),
        ("LiI 670.8", ("Li", 0, 670.8)),
        ("Fe II 259.94", ("Fe", 1, 259.94)),
        ("feii_259.94nm", ("Fe", 1, 259.94)),
        ("SI 288", ("Si", None, 288)),
        ("SiII 634.7", ("Si", 1, 634.7)),
        ("Si III 455.3", ("Si", 2, 455.3)),
        ("S I 921.3", ("S", 0, 921.3)),
        ("SII 545.4", ("S", 1, 545.4)),
        ("OI 777", ("O", 0, 777)),
        ("ni", ("Ni", None, None)),
        ("In", ("In", None, None)),
        ("I", ("I", None, None)),
    ],
)
def test_names_as_they_are_typed(text, meant):
    assert parse_name(text)[0][1:4] == meant


@pytest.mark.parametrize(
    ("names", "vacuum_nm", "air_nm"),
    [
        (["Li 670.8", "Li 671", "Li 670.97"], 670.97, 670.78),
        (["Fe II 259.94", "Fe 260.02"], 260.017, 259.940),
        (["Sr 407.8", "Sr 407.89"], 407.886, 407.771),
        (["Mn 403.08", "Mn 403.2"], 403.189, 403.075),
    ],
)
def test_either_medium_snaps_to_the_line_in_the_instruments_own(names, vacuum_nm, air_nm):
    for medium, expected_nm in ("vacuum", vacuum_nm), ("air", air_nm):
        plan = LinePlan(CHEMCAM.model_copy(update={"medium": medium}).with_lines(names))
        assert list(plan.lines) == names
        assert [line.wavelength_nm for line in plan.lines.values()] == pytest.approx(
            [expected_nm] * len(names), abs=0.015
        )


def test_a_bare_symbol_picks_the_lines_that_spectroscopists_use_and_says_so():
    plan = LinePlan(CHEMCAM.with_lines(["Sr", "rb/k"]))
    assert list(plan.lines) == ["Sr II 407.89", "Sr II 421.67", "Rb I 780.24", "K I 766.70"]
    assert plan.ratios == {"rb/k": ("Rb I 780.24", "K I 766.70")}
    assert "Sr II 407.89, Sr II 421.67" in plan.notes[0]


def test_lines_that_cannot_be_parted_are_named():
    notes = LinePlan(CHEMCAM.with_lines(["Li 610.36", "Ca 610.27"])).notes
    assert any("Li 610.36 cannot be parted from Ca 610.27" in note for note in notes)
    assert "Ca I 610.4" in LinePlan(CHEMCAM.with_lines("Li 610.36")).notes[0]


@pytest.mark.parametrize(
    ("lines", "said"),
    [
        ("Xx 500", "from H to U"),
        ("670.8", "expected an element and a wavelength"),
        ("", "expected an element and a wavelength"),
        ("Li/Na/K", "two lines"),
        ("S 921.3", "outside"),
        ("Fe 371.99", "outside"),
        ([f"Fe {400 + n}" for n in range(65)], "limit is 64"),
        ([f"Fe {400 + n}/Ti {400 + n}" for n in range(30)], "limit is 64"),
        ([670.8], "expected a name"),
    ],
)
def test_bad_names_are_refused(lines, said):
    with pytest.raises(InputError, match=said):
        LinePlan(CHEMCAM.with_lines(lines))


def test_lines_in_the_instrument_file_are_in_its_description_and_only_then(tmp_path):
    assert "lines" not in CHEMCAM.model_dump_json()
    (file := tmp_path / "i.toml").write_text('extends = "chemcam"\n[lines]\nnames = ["Li 670.8"]')
    described = shotline.load_instrument(file).with_lines(["Sr", "Li 670.8"]).model_dump_json()
    assert Instrument.model_validate_json(described).lines == ("Li 670.8", "Sr")
    file.write_text('extends = "chemcam"\n[lines]\nLi = 670.8')
    with pytest.raises(InputError, match="expected names ="):
        shotline.load_instrument(file)
