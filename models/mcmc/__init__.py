"""Markov chain Monte Carlo. It knows nothing of LIBS."""
