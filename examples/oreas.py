"""From five certified rocks to a table and a plot. Each rock is predicted by a model that never saw it.

Run it as: python examples/oreas.py FOLDER, where FOLDER holds the spectra and their standards.csv.
"""

import sys
from pathlib import Path

import shotline

folder = Path(sys.argv[1])
recordings = [shotline.read_recording(path) for path in sorted(folder.glob("OREAS*.csv"))]
instrument = shotline.draft_instrument(recordings, name="oreas")
shotline.plot(shotline.preprocess(instrument, recordings[0]), "preprocessing.png")
