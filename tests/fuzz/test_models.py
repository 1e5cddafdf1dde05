"""Damaged model files are refused, or work. With NUMBA_BOUNDSCHECK=1 a stray index is an error too."""

import io
import json
from contextlib import suppress
from random import Random

import numpy as np
import pytest
from fuzz import mutation

from shotline import InputError, load_instrument, load_model
from shotline.models.files import parse_model
from shotline.models.manifest import Manifest
from shotline.models.physics.model import PhysicsModel
from shotline.models.regression.model import Regression

pytestmark = pytest.mark.filterwarnings("ignore::RuntimeWarning", "ignore::numpy.exceptions.ComplexWarning")


def forged(model, fields, arrays):
    """A file whose known answers fit its damage where that can be, so that they do not hide it."""
    with suppress(Exception):
        arrays = arrays | {"check_answers": type(model)(Manifest(**fields), arrays).known_answers()}
    np.savez(file := io.BytesIO(), manifest=np.frombuffer(json.dumps(fields).encode(), np.uint8), **arrays)
    return file.getvalue()


def mutant(rng, model):
    fields, arrays = model.manifest.model_dump(mode="json"), dict(model.arrays)
    name = rng.choice(list(arrays))
    match rng.randrange(10):
        case 0:
            return rng.choice([mutation.of_bytes, mutation.of_member])(rng, model.content)
        case 1:
            fields = mutation.of_value(rng, fields)
        case 2 | 3:
            fields["settings"] = mutation.of_value(rng, fields["settings"])
        case 4 if rng.random() < 0.3:
            del arrays[name]
        case _:
            arrays[name] = mutation.of_array(rng, arrays[name])
    return forged(model, fields, arrays)


def use(model, spectrum, sample):
    if isinstance(model, Regression):
        assert model.estimate(spectrum[np.newaxis]).values.shape == (1, len(model.names))
    elif isinstance(model, PhysicsModel) and not sample:
        assert model.estimate(spectrum[np.newaxis]).values.shape == (1, len(model.quantities))
        model.fit(spectrum)
    else:
        json.dumps(model.posterior(spectrum, seed=0, deadline_s=0.01).summary(), allow_nan=False)


def transferred(model):
    points = np.arange(len(model.wavelength_nm) + 1)
    identity = {"map_starts": points, "map_columns": points[:-1], "map_weights": np.ones(len(points) - 1)}
    return Regression(model.manifest, model.arrays | identity | {"map_edges": model.edges})


@pytest.mark.parametrize("cases", [9, pytest.param(200, marks=pytest.mark.slow)])
@pytest.mark.parametrize("name", ["olivine-pls", "olivine-emulator", "marscode-rocks"])
def test_a_mutated_model_is_refused_or_works(trial, name, cases):
    sound, instrument, used = load_model(name), load_instrument("marscode"), 0
    if name == "olivine-pls":
        sound = transferred(sound)
    spectrum = np.zeros(len(instrument.grid.pixel))
    spectrum[sound.points_on(instrument)] = sound.arrays["check_spectrum"]
    for seed in range(cases):
        content = mutant(Random(seed), sound)
        with trial(seed):
            model = parse_model(content, "m.npz")
            use(model, spectrum[model.points_on(instrument)], sample=seed % 10 == 9)
            used += 1
    assert 0 < used < cases


def test_a_model_whose_numbers_leave_no_solution_says_so():
    model = load_model("marscode-physics")
    learnt = {"learnt_factor": 1e3 * np.eye(model.blocks.size)}
    model = parse_model(forged(model, model.manifest.model_dump(mode="json"), model.arrays | learnt), "m.npz")
    with pytest.raises(InputError, match="no solution"):
        model.posterior(model.array("check_spectrum", None), seed=0)
