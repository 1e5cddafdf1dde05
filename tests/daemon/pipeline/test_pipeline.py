import json
from itertools import pairwise

import msgpack
import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from support.rig import BENCH_DARK, bench_frame, of_type, results_of, written

from shotline import InputError, Setup
from shotline.daemon.pipeline.streams import Pipeline
from shotline.daemon.protocol.messages import Faulty, check, decode

shares_fixture = settings(suppress_health_check=[HealthCheck.function_scoped_fixture])


@pytest.fixture
def setup(bench):
    return Setup.load(bench)


def test_a_burst_is_the_model_on_the_mean_of_its_good_shots(setup):
    shots = np.array([bench_frame(seed, shift_px=9 * seed) * (1 + seed) for seed in range(4)], dtype=float)
    *each, burst = results_of(setup, written(*shots, np.zeros(200), level="calibrated"))
    values = [result["composition"]["share"]["value"] for result in each[:4]]
    assert values == pytest.approx(100 * shots[:, :50].sum(axis=1) / shots.sum(axis=1))
    assert burst["composition"]["share"] == {
        "value": pytest.approx(100 * shots[1:, :50].sum() / shots[1:].sum()),
        "low": None,
        "high": None,
    }
    assert (burst["shots"], burst["good_shots"], burst["units"]) == (5, 3, {"share": "wt%"})


def test_a_single_spectrum_is_not_cut_as_a_cleaning_shot(setup):
    shot, burst = results_of(setup, written(bench_frame(), level="calibrated"))
    assert burst["composition"] == shot["composition"] is not None


@pytest.mark.parametrize(
    ("frames", "flag"),
    [
        ([bench_frame()], "no_dark"),
        ([(BENCH_DARK,), BENCH_DARK], "misfire"),
    ],
)
def test_a_shot_that_cannot_be_quantified_gets_a_flag_and_no_number(setup, frames, flag):
    *_, shot, burst = results_of(setup, written(*frames))
    assert (shot["flags"], shot["composition"]) == ([flag], None)
    assert (burst["flags"], burst["composition"]) == (["no_good_shots"], None)


def test_counts_get_no_number_while_the_gain_is_unknown(setup):
    unknown = Setup(setup.instrument.model_copy(update={"gain_known": False}), setup.models)
    for result in results_of(unknown, written(bench_frame(), level="dark-subtracted")):
        assert (result["flags"], result["composition"]) == (["no_gain"], None)


def test_darks_in_a_row_are_averaged_and_a_later_one_replaces_them(setup):
    pattern = np.arange(200.0) % 7 * 40
    frames = [
        (BENCH_DARK - 10,),
        (BENCH_DARK + 10,),
        bench_frame(),
        (BENCH_DARK + pattern,),
        bench_frame() + pattern,
    ]
    first, second = of_type(results_of(setup, written(*frames)), "shot")
    assert first["composition"] == second["composition"] is not None


@pytest.mark.parametrize("value", [np.nan, np.inf, 1e300])
def test_a_frame_that_is_not_finite_is_rejected_and_spares_the_burst(setup, value):
    bad = np.where(np.arange(200) == 17, value, bench_frame())
    _, rejected, good, burst = results_of(
        setup, written(bench_frame(), bad, bench_frame(), level="calibrated")
    )
    assert (rejected["type"], rejected["shot"]) == ("rejected", 2)
    assert "pixel 17" in rejected["reason"]
    assert burst["composition"] == good["composition"]


def test_a_new_start_closes_the_burst_before_it_as_incomplete(setup):
    first, second = (written(bench_frame(), bench_frame(), level="calibrated") for _ in range(2))
    results = results_of(setup, first[:-1] + second + first[-1:])
    assert [burst["flags"] for burst in of_type(results, "burst")] == [["incomplete"], []]
    assert "not open" in results[-1]["reason"]


@shares_fixture
@given(st.sets(st.integers(1, 42)))
def test_results_do_not_depend_on_the_batches(setup, cuts):
    messages = [check(fields) for fields in written((BENCH_DARK,), *map(bench_frame, range(40)))]
    pipeline = Pipeline(setup)
    parts = [pipeline.process(messages[a:b]).results for a, b in pairwise([0, *sorted(cuts), 43])]
    assert [result for part in parts for result in part] == Pipeline(setup).process(messages).results


@shares_fixture
@given(st.permutations(range(1, 13)), st.integers(0, 12))
def test_every_shot_is_processed_or_reported_missing(setup, order, arrived):
    messages = written(*[bench_frame()] * 12, level="calibrated")
    results = results_of(setup, [messages[0], *(messages[at] for at in order[:arrived]), messages[-1]])
    runs = [run for result in of_type(results, "missing") for run in result["runs"]]
    missing = [number for first, last in runs for number in range(first, last + 1)]
    assert [shot["shot"] for shot in of_type(results, "shot")] == order[:arrived]
    assert missing == sorted(order[arrived:])


anything = (
    st.none() | st.booleans() | st.integers(-(2**63), 2**64 - 1) | st.floats() | st.text() | st.binary()
)


@settings(shares_fixture, max_examples=300)
@given(st.data(), anything | st.lists(anything) | st.dictionaries(st.text(), anything))
def test_no_value_in_any_field_stops_the_stream(setup, data, value):
    messages = written((BENCH_DARK,), bench_frame(), bench_frame())
    victim = data.draw(st.sampled_from(messages))
    victim[data.draw(st.sampled_from(sorted(victim)))] = value
    decoded = []
    for fields in messages + written(bench_frame(), level="calibrated"):
        try:
            decoded.append(decode(msgpack.packb(fields)))
        except InputError:
            assert fields is victim
    results = Pipeline(setup).process(decoded).results
    json.dumps(results, allow_nan=False)
    assert results[-1]["composition"]["share"]["value"] > 0


@pytest.mark.parametrize(
    ("packed", "reason"),
    [
        (b"\x82\xa1v\x01\xa1v\x01", "repeated"),
        (b"\x91" * 100 + b"\x00", "maps and arrays"),
        (b"\xdd\x7f\xff\xff\xff", "exceeds"),
        (b"\x01", "expected a msgpack map"),
        (b"", "not a msgpack"),
    ],
)
def test_bytes_of_no_stream_are_refused(packed, reason):
    with pytest.raises(InputError, match=reason):
        decode(packed)


def test_a_misspelt_key_is_named():
    message = check(written()[0] | {"traget": "x"})
    assert isinstance(message, Faulty)
    assert "traget: unknown key" in message.reason
