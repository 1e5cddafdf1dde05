"""The simulated instrument, its scenarios, and replay of recorded files."""
