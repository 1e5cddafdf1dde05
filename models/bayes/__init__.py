"""Bayesian calibration: an emulator of a slow forward model, and a sampler of its posterior."""
