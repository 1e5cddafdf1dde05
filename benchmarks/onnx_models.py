"""A forest and an MLP through a daemon: their numbers against those of scikit-learn's `predict`."""

import sys
import warnings
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from skl2onnx import to_onnx
from sklearn.ensemble import RandomForestRegressor
from sklearn.neural_network import MLPRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler, normalize

ROOT = Path(__file__).parents[1]
sys.path.insert(0, str(ROOT / "tests"))

from support import SHARED, measured_cases  # noqa: E402
from support.rig import Daemon, of_type  # noqa: E402

import shotline  # noqa: E402


def cases():
    """A name, an instrument, its takes and two of their quantities."""
    for name, quantities in ("brass", ("Cu", "Zn")), ("oreas", ("SiO2", "Al2O3")):
        yield name, *measured_cases.table(SHARED / f"data/{name}/standards.csv"), quantities
    bursts = shotline.simulate(shotline.load_scenario("olivine"), 12)
    yield "olivine", shotline.load_instrument("marscode"), list(bursts), ("Fo", "Fa")


def through_daemon(folder, model, instrument, takes):
    """Each shot's result."""
    daemon = Daemon(folder, "--instrument", "marscode").start()
    try:
        shotline.swap(model, instrument, daemon=daemon.address)
        with shotline.Sender(daemon.address, "bench") as sender:
            for take in takes:
                with sender.burst(level=take.recording.level) as burst:
                    for _, dark in take.recording.darks:
                        burst.dark(dark)
                    for frame in take.recording.shots:
                        burst.shot(frame)
        return daemon.results("shot")
    finally:
        daemon.stop()


def measure(name, instrument, takes, quantities):
    setup = shotline.Setup(instrument, spectra=True)
    shots = of_type(shotline.predict(setup, takes), "shot")
    spectra = normalize(np.array([shot["spectrum"] for shot in shots], float))
    assays = np.array(
        [[take.known[key] for key in quantities] for take in takes for _ in take.recording.shots]
    )
    for method, learner in {
        "forest": RandomForestRegressor(100, max_features="sqrt", random_state=0),
        "MLP": make_pipeline(
            StandardScaler(), MLPRegressor(hidden_layer_sizes=32, solver="lbfgs", max_iter=30, random_state=0)
        ),
    }.items():
        learner.fit(spectra[::2], assays[::2])
        with TemporaryDirectory() as folder:
            path = Path(folder) / "own.onnx"
            path.write_bytes(to_onnx(learner, spectra[:1].astype(np.float32)).SerializeToString())
            live = through_daemon(path.parent, shotline.import_model(path, instrument), instrument, takes)
        given = [at for at, shot in enumerate(live) if shot["composition"]]
        values = [[each["value"] for each in live[at]["composition"].values()] for at in given]
        gap = (np.abs(values - learner.predict(spectra[given])) / np.ptp(assays, axis=0)).max()
        print(f"{name} {method}: {len(given)} of {len(live)} shots given, within {gap:.1e} of the range")


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    for case in cases():
        measure(*case)
