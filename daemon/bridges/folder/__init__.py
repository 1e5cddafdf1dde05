"""The bridge for an instrument that writes files."""
