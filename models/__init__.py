"""Regression, plasma physics, emulator, sampler and the model file."""
