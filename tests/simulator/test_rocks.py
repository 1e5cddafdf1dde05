import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from shotline.errors import InputError
from shotline.models.plasma.minerals import OXIDES, oxide_percent
from shotline.simulator.bursts import simulate
from shotline.simulator.rocks import random_rocks
from shotline.simulator.scenario import load_scenario

STEADY = """
instrument = "marscode"
shots = 24
pellet = { temperature = 0, electron_density = 0, depth = 0, air = 0, mixing = 0 }
laser = { jitter = 0, temperature_flicker = 0, density_flicker = 0 }
detector.drift_px = 0
dust.cover = 0
"""


@pytest.fixture
def with_targets(tmp_path):
    def load(*targets):
        (tmp_path / "s.toml").write_text(STEADY + "".join(f"[[targets]]\nname = 'a'\n{t}\n" for t in targets))
        return load_scenario(tmp_path / "s.toml")

    return load


def test_oxides_match_the_handbook_analyses():
    feldspar, dolomite = oxide_percent({"KAlSi3O8": 1}), oxide_percent({"CaMg(CO3)2": 1})
    assert [feldspar[each] for each in ("SiO2", "Al2O3", "K2O")] == pytest.approx(
        [64.76, 18.32, 16.92], abs=0.01
    )
    assert dolomite["CaO"] == pytest.approx(100 * 30.41 / (30.41 + 21.86), abs=0.02)


@given(st.integers(0, 2**32))
def test_a_rock_depends_only_on_its_number_and_the_seed(seed):
    rocks = random_rocks(3, seed)
    assert rocks[:2] == random_rocks(2, seed) != random_rocks(2, seed + 1)
    assert all(sum(rock.known.values()) == pytest.approx(100) for rock in rocks)


def test_rocks_reach_from_quartz_to_carbonate_to_iron_oxide_and_most_are_silicates():
    rocks = random_rocks(300, seed=0)
    for oxide in ("SiO2", "CaO", "FeOT"):
        assert max(rock.known[oxide] for rock in rocks) > 85
    assert np.mean([40 < rock.known["SiO2"] < 80 for rock in rocks]) > 0.6


def test_the_laser_digs_through_a_coating(with_targets):
    quartz, lime = "weight = { SiO2 = 1 }", "weight = { CaO = 1 }"
    scenario = with_targets(quartz, lime, f"{quartz}\ncoating = {{ {lime}, shots = 8 }}")
    beneath, layer, coated = (burst.recording.shots.astype(float) for burst in simulate(scenario))
    step = (layer - beneath).mean(axis=0)
    share = (coated - beneath) @ step / (step @ step)
    np.testing.assert_allclose(share[[0, 3, 8, 18, 23]], [1, 1, 0.5, 0, 0], atol=0.03)


@pytest.mark.parametrize(
    ("coating", "message"),
    [("weight = { Xx = 1 }, shots = 3", "Xx"), ("weight = { Fe = 1 }, shots = 0", "coating.shots")],
)
def test_a_bad_coating_is_refused(with_targets, coating, message):
    with pytest.raises(InputError, match=message):
        with_targets(f"weight = {{ Si = 1 }}\ncoating = {{ {coating} }}")


def test_the_traverse_knows_the_oxides_of_all_but_its_titanium():
    targets = load_scenario("traverse").targets
    assert [target.known for target in targets if target.kind == "titanium"] == [{}]
    for target in (target for target in targets if target.kind == "sample"):
        assert tuple(target.known) == OXIDES
        assert target.known == pytest.approx(oxide_percent(target.weight), abs=0.03)
        assert sum(target.known.values()) == pytest.approx(100)
