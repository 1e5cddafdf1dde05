"""The regression methods, their cross-validation, their intervals and their domain."""
