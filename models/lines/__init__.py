"""Net areas of emission lines, with no model: from their names to each shot's and burst's numbers."""
