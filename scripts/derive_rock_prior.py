"""Derive models/data/rocks.npz, a Gaussian mixture over the logarithms of real rocks' eight oxides.

python scripts/derive_rock_prior.py standards_compositions.csv

The table holds the assays of the ChemCam team's laboratory standards, from NASA's Planetary Data System.
"""

import argparse
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.mixture import GaussianMixture

from shotline.models.physics.composition_prior import ROCKS
from shotline.models.physics.priors import ROCK

COMPONENTS = 12
BLENDS = 6_000
SCATTER = 0.15
BLANK_PERCENT = 0.03
LEAST_TOTAL_PERCENT = 30


def main() -> None:
    parser = argparse.ArgumentParser(description="Derive the prior of rocks from a table of assays.")
    parser.add_argument("table", type=Path)
    assays = pd.read_csv(parser.parse_args().table)[list(ROCK)].dropna().to_numpy()
    assays = assays[assays.sum(axis=1) > LEAST_TOTAL_PERCENT]
    percent = 100 * assays / assays.sum(axis=1, keepdims=True)

    # Half are the rocks themselves, and half mixtures of two, as a laser spot or a sediment is.
    rng = np.random.default_rng(0)
    share = np.where(rng.random(BLENDS) < 0.5, rng.random(BLENDS), 1)[:, None]
    first, second = percent[rng.integers(len(percent), size=(2, BLENDS))]
    blends = np.log(share * first + (1 - share) * second + BLANK_PERCENT)
    fit = GaussianMixture(COMPONENTS, reg_covar=SCATTER**2, random_state=0).fit(blends)
    np.savez_compressed(ROCKS, shares=fit.weights_, means=fit.means_, covariances=fit.covariances_)
    print(f"{ROCKS}: {COMPONENTS} components from {len(percent)} rocks")


if __name__ == "__main__":
    main()
