"""The bridge for CCSDS space packets."""
