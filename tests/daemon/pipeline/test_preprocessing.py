"""Cosmic rays, misfires and drift, judged over a burst."""

from dataclasses import replace

import numpy as np
import pytest
from support.rig import BENCH_DARK, bench_frame, of_type, results_of, written

from shotline import Setup
from shotline.daemon.journal.writer import Journal
from shotline.daemon.pipeline.offline import predict
from shotline.daemon.pipeline.streams import Pipeline
from shotline.daemon.protocol.messages import check
from shotline.daemon.protocol.wire import pack
from shotline.daemon.server.intake import Intake, Receipt
from shotline.instruments.description import Instrument
from shotline.instruments.draft import draft_instrument
from shotline.instruments.readers.registry import read_bursts, read_recording
from shotline.instruments.take import Take


def measured_shots(paths, **changes):
    """The results of the files' shots, under the instrument that is drafted from them."""
    bursts = list(read_bursts(sorted(paths)))
    instrument = draft_instrument([recording for _, recording in bursts]).model_copy(update=changes)
    takes = [Take(name, replace(each, level=each.level or instrument.file_level)) for name, each in bursts]
    return of_type(list(predict(Setup(instrument), takes)), "shot")


@pytest.mark.parametrize("changes", [{}, {"saturation": None}])
def test_blooming_and_laser_light_are_no_cosmic_rays(measured, changes):
    shots = measured_shots(measured.glob("oreas/OREAS*.csv"), **changes)
    struck = [(shot["target"], shot["shot"]) for shot in shots if "spike_removed" in shot["flags"]]
    assert struck == [("OREAS603", 2), ("OREAS933", 2)]  # true rays, of 1,000 to 3,000 counts
    assert {flag for shot in shots for flag in shot["flags"]} <= {"saturated", "spike_removed"}


@pytest.mark.parametrize(("pixel", "flags"), [(124, []), (50, ["spike"])])
def test_a_leap_at_the_lasers_wavelength_is_no_cosmic_ray(pixel, flags):
    instrument = Instrument(
        name="green", channels=[{"name": "a", "pixels": 200, "polynomial_nm": (470, 0.5)}]
    )
    struck = bench_frame(1) + 3000 * (np.arange(200) == pixel)
    assert results_of(Setup(instrument), written((BENCH_DARK,), bench_frame(), struck))[2]["flags"] == flags


def test_a_slight_ray_is_removed_and_the_shot_kept(bench):
    setup, plain = Setup.load(bench, spectra=True), bench_frame(1)
    struck = plain + 100 * (np.arange(200) == 120)
    right, found = (results_of(setup, written((BENCH_DARK,), plain, each))[2] for each in (plain, struck))
    assert found["flags"] == ["spike_removed"] and found["composition"]
    np.testing.assert_allclose(found["spectrum"], right["spectrum"], atol=1e-6)


def test_brass_frames_with_no_plasma_are_misfires(measured):
    paths = sorted(measured.glob("brass/*_*.csv"))
    heights = np.ptp(np.vstack([read_recording(path).shots for path in paths])[:, 60:], axis=1)
    misfires = np.array(["misfire" in shot["flags"] for shot in measured_shots(paths)])
    assert misfires[heights < 2000].all()
    assert not misfires[heights > 0.005 * np.median(heights)].any()


@pytest.mark.parametrize(
    ("pattern", "misfires"), [("kbr/*", 13), ("chandrayaan3/*.csv", 3), ("scans/*nm*", 0)]
)
def test_weak_shots_stay(measured, pattern, misfires):
    shots = [shot for path in measured.glob(pattern) for shot in measured_shots([path])]
    assert sum("misfire" in shot["flags"] for shot in shots) == misfires


@pytest.fixture
def twin():
    """Two channels that each see the bench's lines."""
    channels = [{"name": f"{nm}", "pixels": 200, "polynomial_nm": (nm, 0.5)} for nm in (300, 400)]
    reference = np.tile(bench_frame() - 100.0, 2).tolist()
    return Instrument(name="twin", channels=channels, drift={"reference": reference})


LINELESS = None


def shifted(*shifts_px):
    """A frame of the twin, with a drift for each channel."""
    parts = [BENCH_DARK if each is LINELESS else bench_frame(1, each) for each in shifts_px]
    return np.concatenate(parts) - 100.0


def bursts_of(setup, *bursts):
    messages = [each for shots in bursts for each in written(*shots, level="dark-subtracted")]
    return of_type(results_of(setup, messages), "burst")


def test_a_channel_with_too_few_lines_is_let_be_while_the_others_are_in_place(twin):
    (burst,) = bursts_of(Setup(twin), [shifted(1, LINELESS)] * 2)
    assert (burst["flags"], burst["drift_measured"], burst["good_shots"]) == ([], [True, False], 2)


@pytest.mark.parametrize("shifts_px", [(12, LINELESS), (50, 50)])
def test_drift_that_was_never_measured_withholds(twin, shifts_px):
    (burst,) = bursts_of(Setup(twin), [shifted(*shifts_px)] * 2)
    assert burst["flags"][-2:] == ["drift_unknown", "no_good_shots"]


def test_kept_drift_serves_until_the_other_channels_move(twin):
    frames = shifted(5, 5), shifted(5, LINELESS), shifted(15, LINELESS), shifted(15, LINELESS)
    _, kept, *stale = bursts_of(Setup(twin), *([frame] for frame in frames))
    assert kept["drift_px"] == pytest.approx([5, 5], abs=0.1)
    assert (kept["flags"], kept["drift_measured"]) == (["drifted"], [True, False])
    assert all("drift_unknown" in burst["flags"] for burst in stale)


def test_a_shot_takes_the_drift_of_its_own_burst_in_any_batch(twin):
    setup = Setup(twin)
    shifts_px = (12, 12), (12, LINELESS), (12.2, 12.2), (12, LINELESS), (14, 14), (14, LINELESS)
    messages = written(*(shifted(*each) for each in shifts_px), level="dark-subtracted")
    results, pipeline = results_of(setup, messages), Pipeline(setup)
    assert results[1]["drift_px"] == pytest.approx([12, 12], abs=0.1)
    assert results[3]["drift_px"][1] == results[1]["drift_px"][1]
    assert results[5]["drift_px"][1] == pytest.approx(np.mean([12, 12.2, 14]), abs=0.1)
    assert (results[1]["flags"], results[1]["drift_measured"]) == (["drifted"], [True, False])
    assert [r for message in messages for r in pipeline.process([check(message)]).results] == results


def take_in(intake, journal, messages):
    receipt = Receipt()
    with journal.transaction():
        intake.take(("s", messages[0]["stream"]), [(check(each), pack(each)) for each in messages], receipt)
    return receipt.results


def recalibrated(instrument):
    fields = instrument.model_dump()
    fields["channels"][1]["polynomial_nm"] = 400.5, 0.5
    return Instrument(**fields)


def drift_kept_for(setup, journal):
    messages = [each | {"stream": "2"} for each in written(shifted(1, LINELESS), level="dark-subtracted")]
    return take_in(Intake(setup, journal), journal, messages)[0]["drift_px"][1]


@pytest.mark.parametrize(("change", "kept_px"), [(recalibrated, 0), (lambda same: same, 1.5)])
def test_kept_drift_does_not_survive_a_recalibration_even_in_mid_burst(twin, tmp_path, change, kept_px):
    old, new = Setup(twin), Setup(change(twin.model_copy(update={"cleaning_shots": 1})))
    *early, stop = written(shifted(1, 1.5), level="dark-subtracted")
    with Journal(tmp_path) as journal:
        journal.add_setup(old)
        take_in(intake := Intake(old, journal), journal, early)
        intake.use(new)
        take_in(intake, journal, [stop])
        assert drift_kept_for(new, journal) == pytest.approx(kept_px, abs=0.1)
