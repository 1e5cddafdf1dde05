"""From messages to results, with no I/O, so that the daemon and offline runs give the same numbers."""
