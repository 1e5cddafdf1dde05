"""Compositions from plasma physics, with few standards or none."""
