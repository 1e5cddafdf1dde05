"""Traces and volatiles, read from their own lines in the light of the majors, and a target's total."""
