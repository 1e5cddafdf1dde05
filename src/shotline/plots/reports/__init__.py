"""Reports, each one HTML file."""
