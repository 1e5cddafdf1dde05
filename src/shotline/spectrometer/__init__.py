"""Calibrating the instrument itself: its wavelengths and its response."""
