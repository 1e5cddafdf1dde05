"""From five certified rocks to a table and a plot, by calibration-free analysis. It takes about a minute.

Run it as `python oreas.py FOLDER`, where FOLDER holds OREAS spectra and their standards.csv.
The model sees none of the certificates. Its oxides total 100, while theirs leave out water and sulphur.
"""

import sys
from pathlib import Path

import shotline

folder = Path(sys.argv[1])

# Describe the spectrometer from its own files, and look at each step of preprocessing.
recordings = [shotline.read_recording(path) for path in sorted(folder.glob("OREAS*.csv"))]
instrument = shotline.draft_instrument(recordings, name="oreas")
shotline.plot(shotline.preprocess(instrument, recordings[0]), "preprocessing.png")

# Build a model from plasma physics alone. Give it `standards=` to calibrate it.
print("Building the model")
setup = shotline.Setup.load(instrument, shotline.build_physics_model(instrument))

# The table of standards names each file's sample, and carries the certified values into the results.
print("Predicting")
samples = shotline.read_standards(folder / "standards.csv").takes(instrument)
results = list(shotline.predict(setup, samples))

table = shotline.to_dataframe(results, "burst")
print(table[["target", "SiO2", "SiO2_low", "SiO2_high", "SiO2_known", "flags"]].round(1))
table.to_csv("oreas.csv", index=False)
shotline.plot(results, "oreas.png")
