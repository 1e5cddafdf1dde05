"""Rounded results, read back by us and by space-packet-parser."""

import numpy as np
import pytest
import space_packet_parser as spp
from hypothesis import given, settings
from hypothesis import strategies as st

from shotline import Flag
from shotline.daemon.protocol.results import DOWNLINK_ROUNDING, quantities
from shotline.downlink import XTCE
from shotline.downlink.assembly import Assembly
from shotline.downlink.layout import FLAGS, OXIDES
from shotline.downlink.profiles import profile_of
from shotline.downlink.quantities import ROUNDING
from shotline.downlink.summaries import alarm_packet, summary_packets
from shotline.downlink.xtce import xtce_text

BASALT = np.array([49.9, 2.73, 13.5, 11.07, 7.23, 11.4, 2.22, 0.52])
ABOUT = {"source": "marscode", "burst": "9363a1dd515c46aa", "target": "coated-basalt", "time": 1.8e9 + 0.25}


@pytest.fixture(scope="module")
def parse():
    definition = spp.load_xtce(XTCE)
    return lambda packet: definition.parse_bytes(packet.to_bytes(7, 0))


def oxides(values=BASALT):
    return {
        name: {"value": x, "low": max(0, 0.9 * x - 0.4), "high": 1.1 * x + 0.5}
        for name, x in zip(OXIDES, values.tolist(), strict=True)
    }


def burst(composition, unit="wt%", **fields):
    counts = {
        "shots": 30,
        "good_shots": 28,
        "novelty": 1.5,
        "flags": ["drifted"],
        "model": "1c223b4b815df006",
    }
    numbers = {"composition": composition, "units": dict.fromkeys(composition or OXIDES, unit)}
    return {"type": "burst", "seq": 40, **ABOUT, **counts, **numbers} | fields


def back(*packets):
    return Assembly(packets).results


def test_the_shipped_file_is_the_layout_and_has_every_flag():
    assert XTCE.read_text(encoding="utf-8") == xtce_text()
    assert set(FLAGS) == set(Flag)


def test_eight_oxides_take_200_bytes_and_decode_with_the_xtce_file_alone(parse):
    parameters = {name: {"mean": x.pop("value"), "sd": 0.3, **x} for name, x in oxides().items()}
    result = burst(oxides())
    posterior = result | {"type": "posterior", "seq": 41, "parameters": parameters, "converged": True}
    packets = [*summary_packets(result, result), *summary_packets(posterior, result)]
    assert sum(len(each.to_bytes(0, 0)) for each in packets) <= 200
    for decoded in map(parse, packets):
        assert (decoded["STATE"], decoded["FLAG_DRIFTED"], decoded["FLAG_SPIKE"]) == ("quotable", 1, 0)
        for name, each in oxides().items():
            found = [decoded[name + end] for end in ("", "_LOW", "_HIGH")]
            assert found == pytest.approx(list(each.values()), rel=5e-4)
    assert parse(packets[0])["TARGET"] == "coated-basalt"
    assert back(*packets)[41]["parameters"]["CaO"]["sd"] == pytest.approx(0.3, abs=0.01)
    assert back(*packets)[41].items() >= ABOUT.items()
    assert back(packets[1])[41]["parameters"] == back(*packets)[41]["parameters"]


@settings(max_examples=60, deadline=None, derandomize=True)
@given(st.lists(st.tuples(st.floats(-1e18, 1e18), st.floats(1e-9, 10)), min_size=1, max_size=20))
def test_rounding_is_small_beside_any_interval(parse, drawn):
    composition = {
        f"q{n}": {"value": x, "low": x - share * abs(x), "high": x + share * abs(x)}
        for n, (x, share) in enumerate(drawn)
    }
    packets = summary_packets(result := burst(composition, "K"), result)
    found = back(*packets)[40]
    assert found["units"] == result["units"]
    for name, each in composition.items():
        for end, exact in each.items():
            assert abs(found["composition"][name][end] - exact) <= ROUNDING * (each["high"] - each["low"])
    decoded = parse(packets[0])
    assert decoded[f"Q1_F{decoded['FORM'][-2:]}"] == found["composition"]["q0"]["value"]


def test_what_is_withheld_or_a_limit_stays_so_and_odd_fields_come_back(parse):
    limits = {"Li": {"value": 12, "low": 0, "high": 120, "upper_limit": 120}}
    limits["Sr"] = {"value": 5, "low": None, "high": None}
    odd = {"target": "é" * 200, "shots": 70_000, "time": 9e10, "class": {"name": "ore", "probability": 0.9}}
    odd |= {"flags": ["out_of_domain"], "extrapolated": limits, "meta": {"x_mm": 1.25, "y_mm": -3}}
    result = burst(None, units={"Li": "ppm", "Sr": "ppm"}, **odd)
    (packet,) = summary_packets(result, result)
    assert {key: back(packet)[40][key] for key in result} == result
    decoded = parse(packet)
    assert (decoded["STATE"], decoded["Q1_F16_NAME"], decoded["Q1_F16_LIMIT"]) == (
        "extrapolated",
        "Li ppm",
        1,
    )


def test_a_long_tailed_parameter_is_quoted_by_its_median_and_keeps_its_mean(parse):
    parameters = {
        "Li": {"mean": 304.2, "median": 31, "sd": 4100.5, "low": 15, "high": 66},
        "Sr": {"mean": 400, "sd": 60, "low": 300, "high": 500},
    }
    result = burst(parameters, "ppm")
    posterior = result | {"type": "posterior", "seq": 41, "parameters": parameters, "converged": True}
    (packet,) = summary_packets(posterior, result)
    assert (parse(packet)["Q1_F16"], parse(packet)["Q2_F16"]) == (31, 400)
    found = back(packet)[41]
    assert quantities(found) == quantities(posterior)
    assert found["parameters"]["Li"].items() >= parameters["Li"].items()
    assert "median" not in found["parameters"]["Sr"] and "means" not in found


def test_an_alarm_comes_back(parse):
    alarm = {"type": "alarm", "seq": 3, **ABOUT, "name": "silence", "state": "raised", "message": "600 s"}
    assert back(alarm_packet(alarm)) == {3: alarm}
    assert parse(alarm_packet(alarm))["MESSAGE"] == "600 s"


def shots(scatter):
    values = BASALT * np.random.default_rng(1).lognormal(0, scatter, (30, 8))
    own = {"type": "shot", "cleaning": False}
    return [burst(oxides(row), **own, seq=n, shot=n, time=1.8e9 + n / 3) for n, row in enumerate(values, 1)]


def test_a_shot_takes_24_bytes_and_decodes_with_the_xtce_file_alone(parse):
    (packet,) = profile_of(exact := shots(0.1), burst(None)).packets
    assert packet.size <= 24 * 30
    decoded = parse(packet)
    for shot in exact:
        name, sio2 = f"SHOT{shot['shot']}_SiO2", shot["composition"]["SiO2"]
        assert decoded[name] == pytest.approx(sio2["value"], abs=0.15)
        high = decoded[name] + decoded[f"{name}_ABOVE"] * decoded["SiO2_ABOVE"]
        assert high == pytest.approx(sio2["high"], abs=0.7)


@pytest.mark.parametrize("scatter", [0.1, 1, 3])
def test_shots_of_any_scatter_are_rounded_as_stated(scatter):
    exact = shots(scatter)
    exact[4] |= {"composition": None, "flags": ["misfire"]}
    found = back(*profile_of(exact, burst(None)).packets)
    for shot in exact:
        own = found[shot["seq"]]
        assert (own["shot"], own["flags"]) == (shot["shot"], shot["flags"])
        assert (own["composition"] is None) == (shot["composition"] is None)
        assert own["time"] == pytest.approx(shot["time"], abs=1e-3)
        for name, each in (shot["composition"] or {}).items():
            allowed = DOWNLINK_ROUNDING * (each["high"] - each["low"])
            assert own["composition"][name] == pytest.approx(each, abs=allowed)
