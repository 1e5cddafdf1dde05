"""Models that another tool has fitted."""
