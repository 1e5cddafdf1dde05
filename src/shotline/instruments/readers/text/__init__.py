"""The general reader of text tables."""
