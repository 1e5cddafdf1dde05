"""The two papers' experiments, on simulated spectra."""
