"""From standards to a regression that the daemon can run, with honest errors."""
