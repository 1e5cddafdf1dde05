"""shotline."""
