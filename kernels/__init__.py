"""Preprocessing on arrays, compiled with numba, and the chain that orders it."""
