"""Bayesian calibration with an emulator of a slow forward model."""
