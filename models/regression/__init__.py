"""Regressions as the daemon runs them. `shotline.calibration` trains them."""
